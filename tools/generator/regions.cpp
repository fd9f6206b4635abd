#include "tools/generator/regions.hpp"

#include <fmt/format.h>

namespace footfall::generator {

Result<std::string> with_region(std::string text, std::string_view name,
                                std::string_view contents) {
    const std::string marker = fmt::format("generated: {},", name);
    const std::size_t opening = text.find(marker);
    const std::size_t closing = text.find("end of generated", opening);
    if (closing == std::string::npos) {
        return fail(fmt::format(R"(no lines hold "{}" and then "end of generated")", marker));
    }
    const std::size_t first = text.find('\n', opening) + 1;
    return text.replace(first, text.rfind('\n', closing) + 1 - first, contents);
}

}  // namespace footfall::generator

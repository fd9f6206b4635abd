#pragma once

#include <stdexcept>
#include <utility>

#include <fmt/format.h>

namespace footfall::importer {

/// Why a file cannot be a level. Almost every step of an import can find a reason, so inside this
/// folder it is thrown; `import_level` returns it as an `Error` that names the file.
struct Refusal : std::runtime_error {
    explicit Refusal(const std::string& cause, std::size_t at_line = 0)
        : std::runtime_error{cause}, line{at_line} {}

    std::size_t line;  ///< 0 where the cause names the place itself.
};

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
    throw Refusal{fmt::format(format, std::forward<Args>(args)...)};
}

}  // namespace footfall::importer

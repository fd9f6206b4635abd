#include "tools/lib/io/shell.hpp"

#include <algorithm>
#include <cctype>

#include "tools/lib/io/text.hpp"

namespace footfall::io {

std::string shell_word(const std::string& word) {
    const auto is_plain = [](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
               std::string_view{"./_-"}.find(letter) != std::string_view::npos;
    };
    if (std::ranges::all_of(word, is_plain)) {
        return word;
    }
    std::string quoted = "'";
    for (const char letter : printable(word)) {
        quoted += letter == '\'' ? std::string{R"('\'')"} : std::string{letter};
    }
    return quoted + "'";
}

}  // namespace footfall::io

#pragma once

#include <string_view>

namespace footfall::utf8 {

struct Character {
    std::string_view bytes;
    char32_t code = U'\uFFFD';
    bool valid = false;
};

/// The first character of text that is not empty, or its first byte alone if that is not UTF-8.
Character first_character(std::string_view text);

/// False for a sequence that is cut short or overlong, a surrogate, or a code beyond U+10FFFF.
bool is_valid(std::string_view text);

/// Whether a character can break a line or steer a terminal.
constexpr bool is_control(char32_t code) {
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || code == 0x2028 || code == 0x2029;
}

}  // namespace footfall::utf8

#include "sim/script/vm/numerals.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <string_view>

#include "sim/script/vm/limits.hpp"

namespace footfall::script {
namespace {

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/// Stops growing well past the exponent of any double.
int read_digits(const char*& text) {
    int number = 0;
    for (; is_digit(*text); ++text) {
        number = std::min(number, 99'999) * 10 + (*text - '0');
    }
    return number;
}

struct Conversion {
    std::string_view flags;
    int width = 0;
    int precision = 6;
    char letter = 'g';
    std::string_view rest;

    bool has(char flag) const { return flags.find(flag) != std::string_view::npos; }
};

Conversion read_conversion(const char* format) {
    Conversion conversion{.flags = {format + 1, std::strspn(format + 1, "-+0 ")}};
    format += 1 + conversion.flags.size();
    conversion.width = read_digits(format);
    if (*format == '.') {
        conversion.precision = read_digits(++format);
    }
    conversion.letter = *format;
    conversion.rest = format + 1;
    return conversion;
}

char* write_magnitude(char* first, char* last, double value, const Conversion& conversion) {
    const bool capitals = conversion.letter < 'a';
    const int letter = conversion.letter | 0x20;
    const auto style = letter == 'e'   ? std::chars_format::scientific
                       : letter == 'f' ? std::chars_format::fixed
                                       : std::chars_format::general;
    char* end = std::isnan(value)
                    ? std::copy_n("nan", 3, first)
                    : std::to_chars(first, last, std::fabs(value), style, conversion.precision).ptr;
    if (capitals) {
        std::transform(first, end, first,
                       [](char c) { return c >= 'a' ? static_cast<char>(c - 0x20) : c; });
    }
    return end;
}

}  // namespace

int print_value(char* out, [[maybe_unused]] std::size_t size, const char* format, double value) {
    const Conversion conversion = read_conversion(format);
    std::array<char, 416> digits;  // 309 before the point, and 99 after it.
    const int length = static_cast<int>(
        write_magnitude(digits.data(), digits.data() + digits.size(), value, conversion) -
        digits.data());
    const std::string_view sign = std::signbit(value) && !std::isnan(value) ? "-"
                                  : conversion.has('+')                     ? "+"
                                  : conversion.has(' ')                     ? " "
                                                                            : "";
    const int padding = std::max(conversion.width - length - static_cast<int>(sign.size()), 0);
    const bool left = conversion.has('-');
    const bool zeros = !left && conversion.has('0') && std::isfinite(value);
    assert(sign.size() + length + padding + conversion.rest.size() < size);

    char* end = std::fill_n(out, left || zeros ? 0 : padding, ' ');
    end = std::ranges::copy(sign, end).out;
    end = std::fill_n(end, zeros ? padding : 0, '0');
    end = std::copy_n(digits.data(), length, end);
    end = std::fill_n(end, left ? padding : 0, ' ');
    end = std::ranges::copy(conversion.rest, end).out;
    *end = '\0';
    return static_cast<int>(end - out);
}

// libc++ 19 has no from_chars for doubles, and strtod's decimal point is the locale's. So strtod is
// given the numeral without one: 1.25e3 as 125e1.
double parse_real(const char* text, char** end) {
    std::array<char, limits::numeral_bytes + 16> plain{};
    char* out = plain.data();
    const char* at = text + std::strspn(text, " \f\n\r\t\v");
    const bool negative = *at == '-';
    at += *at == '-' || *at == '+' ? 1 : 0;

    int exponent = 0;
    for (bool fraction = false; is_digit(*at) || (*at == '.' && !fraction); ++at) {
        if (*at == '.') {
            fraction = true;
        } else {
            *out++ = *at;
            exponent -= fraction ? 1 : 0;
        }
    }
    if (out == plain.data()) {
        *end = const_cast<char*>(text);
        return 0;
    }
    if (*at == 'e' || *at == 'E') {
        const int sign = at[1] == '-' ? -1 : 1;
        const char* digits = at + (at[1] == '-' || at[1] == '+' ? 2 : 1);
        if (is_digit(*digits)) {
            exponent += sign * read_digits(digits);
            at = digits;
        }
    }
    *end = const_cast<char*>(at);
    *out++ = 'e';
    std::to_chars(out, &plain.back(), exponent);
    const double magnitude = std::strtod(plain.data(), nullptr);
    return negative ? -magnitude : magnitude;
}

}  // namespace footfall::script

#pragma once

// Numbers as text and back, with the same digits on every platform and in every locale.

#include <cstddef>
#include <cstdio>

namespace footfall::script {

/// As `snprintf` with one of %e, %f and %g, and any text after it. Every NaN is "nan".
int print_value(char* out, std::size_t size, const char* format, double value);

/// Integers and texts, which no locale changes.
template <class Other>
int print_value(char* out, std::size_t size, const char* format, Other value) {
    return std::snprintf(out, size, format, value);
}

/// As `strtod`, for a decimal numeral of at most `limits::numeral_bytes`.
double parse_real(const char* text, char** end);

}  // namespace footfall::script

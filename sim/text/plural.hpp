#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace footfall {

/// "1 byte", "2048 bytes". `plural` is for a noun that does not just take an "s".
inline std::string quantity(std::uint64_t number, std::string_view noun,
                            std::string_view plural = {}) {
    const std::string start = std::to_string(number) + ' ';
    if (number == 1) {
        return start + std::string{noun};
    }
    return start + (plural.empty() ? std::string{noun} + 's' : std::string{plural});
}

}  // namespace footfall

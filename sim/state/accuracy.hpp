#pragma once

#include <cstdint>

namespace footfall {

/// The slowest speed for which `accurate_reach` is stated, in metres a second.
inline constexpr float slowest_accurate_speed = 0.5F;

/// How far from the cooked level's origin, on each axis, speeds and distances hold to 2 %. Each
/// tick rounds a position to a float, and floats are coarser after each power of two.
constexpr float accurate_reach(std::uint32_t tick_rate) {
    // Below 2^n, floats are 2^(n - 24) apart. Half of that on two axes is the spacing over root 2.
    const float spacing = 0.02F * slowest_accurate_speed * 1.4142F / static_cast<float>(tick_rate);
    // Any farther, and the mover's tolerance is over 2 % of a step's height.
    float reach = 4096;
    while (reach / (1U << 24U) > spacing) {
        reach /= 2;
    }
    return reach;
}

}  // namespace footfall

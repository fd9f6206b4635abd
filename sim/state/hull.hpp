#pragma once

#include <cstddef>

namespace footfall {

/// The cost of a contact between two hulls grows as the product of their sizes.
inline constexpr std::size_t max_hull_points = 64;
/// Metres from a hull's centre to any of its points.
inline constexpr float max_hull_radius = 100;

}  // namespace footfall

#pragma once

#include <string>

#include "sim/collision/triangle.hpp"
#include "sim/state/level.hpp"

namespace footfall::visibility {

/// In metres. Levels made of modules have sheets that overlap without touching, as shingles do.
/// Nobody can be seen between two of them, so the free edge of a sheet gets a rim this high on both
/// sides. A rim is square to its sheet, and so closes no slit in a wall.
inline constexpr float rim_height = 0.06F;

/// The level's fixed triangles, but for those of the surfaces named, and their rims.
std::vector<Triangle> occluders_of(const Level& level, const std::vector<std::string>& see_through);

}  // namespace footfall::visibility

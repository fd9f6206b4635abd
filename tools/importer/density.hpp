#pragma once

#include <string>
#include <vector>

#include "sim/state/level.hpp"

namespace footfall::importer {

/// A player's tick looks at every triangle near its capsule, so its cost grows with this count.
inline constexpr std::size_t most_triangles_in_a_cubic_metre = 1000;

/// Warns of the densest place of the level's mesh, if it is denser than that.
void check_density(const Level& level, std::vector<std::string>& warnings);

}  // namespace footfall::importer

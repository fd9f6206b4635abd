#pragma once

#include <vector>

#include "sim/tick/scene.hpp"

namespace footfall::nav {

struct TilePlan {
    int x = 0;
    int z = 0;
    int cells = 0;  ///< Along each side. Neighbours may differ.
};

/// How a level is cut into tiles.
struct Layout {
    Vec3 origin;
    float tile_size = 0;
    std::vector<TilePlan> tiles;  ///< Those that have a floor.
    bool covers_level = true;
};

/// Cells are a third of the capsule's radius. In a large level they grow, up to the whole radius,
/// and first in the tiles that have no wall.
Layout lay_out(const LevelTree& tree, std::span<const Spawn> spawns, const CapsuleTuning& capsule);

/// Whether a triangle of the level is level enough to stand on. Either side may be up.
bool is_floor(const Mesh& mesh, std::uint32_t triangle, const CapsuleTuning& capsule);

}  // namespace footfall::nav

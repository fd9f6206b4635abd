#pragma once

#include "tools/importer/spawns/tiles.hpp"

namespace footfall::importer {

/// What the walk found at one tile.
struct Visit {
    bool stood_on = false;          ///< A player can stand just there, and not only nearby.
    bool beside_something = false;  ///< A wall or an obstacle is less than a cell away.
};

/// The length of the steps that `join_by_walking` takes.
float stride_of(const CapsuleTuning& capsule);

/// Joins tiles into floors where the simulation's own mover walks between them both ways, with no
/// jump and no drop. Returns a visit for each tile.
std::vector<Visit> join_by_walking(Survey& survey, const LevelTree& tree, const Tuning& tuning,
                                   std::span<const Box> deadly);

}  // namespace footfall::importer

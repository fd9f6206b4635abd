#pragma once

#include <span>

#include "sim/collision/level_tree.hpp"
#include "sim/state/tuning.hpp"

namespace footfall::importer {

struct FloorPoint {
    Vec3 position;
    bool inner = false;  ///< The floor goes on in all four directions.
};

/// A grid of points, more than a player's width apart, on the floors that the level is played on:
/// the large connected ones with headroom, and neither roofs nor the insides of solid things.
/// Triangles that lie wholly at or below `lowest` are passed over.
std::vector<FloorPoint> survey_floors(const LevelTree& tree, const CapsuleTuning& capsule,
                                      std::span<const Box> deadly, float lowest = -HUGE_VALF);

}  // namespace footfall::importer

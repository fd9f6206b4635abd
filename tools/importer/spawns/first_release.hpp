#pragma once

#include "tools/importer/spawns/tiles.hpp"

namespace footfall::importer::legacy {

/// The floors that rules 1 puts spawn points on: every large one that is no roof. It joins tiles by
/// one ray, which passes under a door. `movers` are where props and platforms go.
std::vector<FloorPoint> played_floors(const LevelTree& tree, const CapsuleTuning& capsule,
                                      std::span<const Box> deadly, std::span<const Box> movers);

}  // namespace footfall::importer::legacy

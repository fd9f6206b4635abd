#pragma once

// Each of these takes a marker that is already in the simulation's coordinates.

#include "sim/collision/level_tree.hpp"
#include "sim/state/tuning.hpp"
#include "tools/importer/model.hpp"

namespace footfall::importer {

Spawn spawn_from(const Marker& marker, const LevelTree& tree, const CapsuleTuning& capsule);
/// Where an empty or a volume is. A volume is at the middle of its bottom.
Spawn place_of(const Marker& marker);
Volume volume_from(const Marker& marker);
Platform platform_from(const Marker& marker);
PropSpec prop_from(const Marker& marker);

}  // namespace footfall::importer

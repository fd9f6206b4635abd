#pragma once

// Each of these takes a marker that is already in the simulation's coordinates.

#include "sim/collision/level_tree.hpp"
#include "sim/state/tuning.hpp"
#include "tools/importer/model.hpp"

namespace footfall::importer {

Spawn spawn_from(const Marker& marker, const LevelTree& tree, const CapsuleTuning& capsule);
Volume volume_from(const Marker& marker);
Platform platform_from(const Marker& marker);
PropSpec prop_from(const Marker& marker);

}  // namespace footfall::importer

#pragma once

#include <span>

#include "sim/collision/level_tree.hpp"
#include "sim/state/tuning.hpp"

namespace footfall::importer {

/// The height of a sea or a ground plane, if the level floats over one: a bare, flat surface that
/// is larger than all the rest, with nothing near it. `movers` are where props and platforms go.
std::optional<float> backdrop_height(const LevelTree& tree, std::span<const Box> movers,
                                     const CapsuleTuning& capsule);

}  // namespace footfall::importer

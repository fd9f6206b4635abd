#pragma once

#include "sim/rules/moves/state_rules.hpp"

namespace footfall {

/// Puts the left and the right foot where a state wants them, such as on rungs, and the pelvis low
/// enough to reach them. When the state lets go, they step on from there.
void hold_feet(Player& player, const std::array<FootPlace, 2>& places, const TickContext& tick);

}  // namespace footfall

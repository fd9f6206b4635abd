#pragma once

#include "sim/rules/moves/motion.hpp"

namespace footfall {

/// Leaves the current state and enters another, or the same one afresh.
void change_state(Player& player, State next, const TickContext& tick);

/// One tick of the state machine: the state sets the velocity, the capsule moves, and what it met
/// may change the state.
Movement run_locomotion(Player& player, const TickContext& tick);

}  // namespace footfall

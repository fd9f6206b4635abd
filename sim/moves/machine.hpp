#pragma once

#include "sim/moves/motion.hpp"

namespace footfall {

/// Leaves the current state and enters another, or the same one afresh.
void change_state(Player& player, State next, const TickContext& tick);

/// One tick of the state machine: the state sets the velocity, the capsule moves, and what it met
/// may change the state. `index` is the player's place in the crowd.
Movement run_locomotion(Player& player, std::size_t index, Crowd& crowd, const TickContext& tick);

}  // namespace footfall

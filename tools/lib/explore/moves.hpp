#pragma once

#include "sim/math/random.hpp"
#include "tools/lib/explore/rollout.hpp"

namespace footfall::explore {

/// Chooses a move, and plays it until the player has settled again or has met its fate.
void try_a_move(Rollout& rollout, Random& random);

/// Waits for a player that has just appeared to land, and for its game to let it move.
void settle(Rollout& rollout);

}  // namespace footfall::explore

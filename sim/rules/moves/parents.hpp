#pragma once

// The rules common to all ground states, to all air states, and to all that cling.

#include "sim/rules/moves/motion.hpp"

namespace footfall {

/// Where the tick's movement sends a state, before the state itself is asked.
Transition review_parent(Parent parent, const Player& player, const Movement& movement,
                         const TickContext& tick);

}  // namespace footfall

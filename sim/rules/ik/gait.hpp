#pragma once

// Planted feet: when each foot lifts and lands, and how high that leaves the hips.

#include "sim/rules/moves/tick_context.hpp"

namespace footfall {

/// Sets the pelvis and both feet for a tick. Feet whose targets are zero are put down afresh.
void step_feet(Player& player, const TickContext& tick);

}  // namespace footfall

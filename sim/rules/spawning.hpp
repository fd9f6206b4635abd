#pragma once

#include "sim/tick/scratch.hpp"

namespace footfall {

/// Removes the players that leave and adds those that join.
void apply_arrivals(Stage& stage, World& world, const TickInput& input);

/// Brings the player at `index` back at a free spawn point, if it has been dead for long enough.
void respawn_if_due(Stage& stage, World& world, std::size_t index);

}  // namespace footfall

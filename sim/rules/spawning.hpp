#pragma once

#include "sim/tick/scratch.hpp"

namespace footfall {

/// Removes the players that leave and adds those that join.
void apply_arrivals(TickScratch& scratch, World& world, const TickInput& input);

/// Brings the player at `index` back at a free spawn point, if it has been dead for long enough.
void respawn_if_due(TickScratch& scratch, World& world, std::size_t index);

}  // namespace footfall

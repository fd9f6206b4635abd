#pragma once

#include "sim/tick/scratch.hpp"

namespace footfall {

/// Throws the held weapon of the player at `index`. The projectile first moves in the next tick.
void throw_projectile(TickScratch& scratch, World& world, std::size_t index,
                      const Command& command);

/// Moves every projectile through one tick, and removes those that end.
void fly_projectiles(TickScratch& scratch, World& world);

}  // namespace footfall

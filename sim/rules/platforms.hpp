#pragma once

// What players and the moving parts of the level do to one another.

#include "sim/rules/moves/motion.hpp"
#include "sim/tick/scratch.hpp"

namespace footfall {

/// Pushes the prop that a player has just walked into, if it is light enough.
void push_prop(TickScratch& scratch, const World& world, const Player& player,
               const Movement& movement);

/// Moves the platforms and props through this tick.
void move_bodies(TickScratch& scratch, World& world);

/// After that: carries the player at `index`, pushes it aside, or crushes it.
void ride(TickScratch& scratch, World& world, std::size_t index);

}  // namespace footfall

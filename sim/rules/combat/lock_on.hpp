#pragma once

#include "sim/tick/scratch.hpp"

namespace footfall {

/// Picks, keeps or drops the target of the player at `index`, and turns the player to face it.
void update_lock(TickScratch& scratch, World& world, std::size_t index, const Command& command);

/// The index of a player's target, if it has one that is still in the world.
std::optional<std::size_t> target_index(const World& world, const Player& player);

}  // namespace footfall

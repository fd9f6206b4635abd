#pragma once

#include "sim/tick/scratch.hpp"

namespace footfall {

/// The fastest that outside forces move a player, which is as fast as the mover can follow.
inline constexpr float max_push_speed = 200;

/// Applies one blow, if the game lets it: health, knock-back, and a stagger or a death.
void land_blow(TickScratch& scratch, World& world, Blow blow);

/// Applies the tick's blows.
void land_blows(TickScratch& scratch, World& world);

/// Kills a living player, whatever shields it.
void kill(TickScratch& scratch, World& world, std::size_t index, PlayerId killer);

/// Sends a player into the air. `speed` is upward, relative to the platform that it stands on.
void toss(Player& player, float speed, const TickContext& tick);

/// The same, but the player stays in its state.
void lift_off(Player& player, float speed, const TickContext& tick);

}  // namespace footfall

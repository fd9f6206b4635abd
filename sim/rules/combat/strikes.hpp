#pragma once

// The attacks that land in the tick that they are made: punches, melee sweeps and hitscans.

#include "sim/rules/combat/targets.hpp"

namespace footfall {

/// How far a hitscan or a melee weapon reaches from the chest.
float range_of(const WeaponTuning& weapon);

/// The way of a punch's fist at full stretch: ahead, or toward the lock's target.
Strike punch_of(const TickScratch& scratch, const World& world, const Player& player,
                std::uint32_t rewind);

void strike_punch(TickScratch& scratch, World& world, const Player& player, const Command& command);

/// These two use the held weapon of the player at `index`.
void sweep_melee(TickScratch& scratch, World& world, std::size_t index, const Command& command);
void fire_hitscan(TickScratch& scratch, World& world, std::size_t index, const Command& command);

}  // namespace footfall

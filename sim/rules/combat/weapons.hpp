#pragma once

#include "sim/rules/combat/targets.hpp"

namespace footfall {

/// One tick of the arms of the player at `index`: equipping, wind-ups, throws and punches.
void update_weapon(TickScratch& scratch, World& world, std::size_t index, const Command& command);

/// The way of a punch's fist at full stretch: ahead, or toward the lock's target.
Strike punch_of(const TickScratch& scratch, const World& world, const Player& player,
                std::uint32_t rewind);

}  // namespace footfall

#pragma once

#include "sim/rules/combat/strikes.hpp"

namespace footfall {

/// One tick of the arms of the player at `index`: equipping, wind-ups, throws and punches.
void update_weapon(TickScratch& scratch, World& world, std::size_t index, const Command& command);

}  // namespace footfall

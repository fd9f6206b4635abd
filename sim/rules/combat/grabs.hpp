#pragma once

// The parts of a grab that take two players. They cost nothing while nobody grabs.

#include "sim/tick/scratch.hpp"

namespace footfall {

/// For a prediction. A client sees a victim where it was a round trip ago, which is where its
/// holder now walks, so one who has just let go is not blocked by it.
void overlook_late_victims(TickScratch& scratch, const World& world, const Player& own);

/// Before the weapons act: holders throw, and presses of `grab` seize or miss, all at once.
void seize_and_throw(TickScratch& scratch, World& world);

/// When everything else has moved: puts each victim before its holder, or parts the two.
void carry_victims(TickScratch& scratch, World& world);

}  // namespace footfall

#pragma once

#include "sim/tick/scratch.hpp"

namespace footfall {

/// Works out what an animator needs from where the player at `index` has ended the tick: the
/// flags of flight, the stride, and the targets of the feet, pelvis and hands.
void update_pose(TickScratch& scratch, World& world, std::size_t index);

/// From how far the player has just moved itself, before anything carries or pushes it.
void measure_stride(Player& player, Vec2 moved, const TickContext& tick);

}  // namespace footfall

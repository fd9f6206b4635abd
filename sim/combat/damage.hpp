#pragma once

#include "sim/stage.hpp"

namespace footfall {

/// Applies the tick's blows: health, knock-back, staggers and deaths.
void land_blows(Stage& stage, World& world);

/// `killer` is 0 for a death by the level.
void slay(Player& player, PlayerId killer, const TickContext& tick);

}  // namespace footfall

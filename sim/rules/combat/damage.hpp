#pragma once

#include "sim/tick/scratch.hpp"

namespace footfall {

/// Applies the tick's blows: health, knock-back, staggers and deaths.
void land_blows(TickScratch& scratch, World& world);

}  // namespace footfall

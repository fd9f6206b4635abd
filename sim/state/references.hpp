#pragma once

#include "sim/state/declarations.hpp"
#include "sim/state/world.hpp"

namespace footfall {

/// Zeroes every reference to a player or an entity that is gone, and drops such players' rows.
void forget_the_gone(World& world, const Declarations& declared);

}  // namespace footfall

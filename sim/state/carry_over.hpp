#pragma once

#include "sim/state/declarations.hpp"
#include "sim/state/world.hpp"

namespace footfall {

/// Takes a world from one script's declarations to those of an edited script. Fields, kinds,
/// classes, weapons and moves are matched by name. What is new starts at its default, and what is
/// no longer declared is dropped. The world's `GameState` must not be at `GameStage::none`.
void carry_over(World& world, const Declarations& from, const Declarations& to);

}  // namespace footfall

#pragma once

// A place that has been reached is worth another visit once a door has opened or a crate has moved.
// These hashes tell such circumstances apart.

#include "sim/tick/scene.hpp"

namespace footfall::explore {

/// Of what a script has decided: its flags and small counts, its entities, the platforms' orders
/// and what the player may do. 0 with no script.
std::uint64_t game_variant(const Scene& scene, const World& world, const Player& player);

/// Of the prop that the player has just moved, and the square that it is in. 0 if there is none.
std::uint64_t prop_variant(const Scene& scene, const World& world, const Player& player);

}  // namespace footfall::explore

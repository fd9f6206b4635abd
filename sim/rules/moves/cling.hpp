#pragma once

// What the states of the parent `cling` share. Gravity does not act on them: each moves the capsule
// itself, in its `update`, and `Player::support` is what carries it along.

#include "sim/rules/moves/motion.hpp"

namespace footfall {

/// How far the capsule keeps from what the player holds on to.
inline constexpr float cling_gap = 0.02F;

/// Whether the player is in the air, pushes somewhere, and has not just let go of something.
bool reaches_out(const Player& player, const TickContext& tick);

bool asks_to_drop(const Player& player, const TickContext& tick);

/// Stops the player dead, relative to the body.
void take_hold(Player& player, BodyId body);

/// After the next state has been entered: the player keeps the velocity of what it held.
void let_go(Player& player, const TickContext& tick);

/// Where the capsule would be after this tick's move, among the solids and the other players. It
/// has a footing if it came down on ground.
Stance after_climbing(const Player& player, Vec3 way, const TickContext& tick);

/// Stands the player on the ground just below it, if there is any.
void step_off(Player& player, const TickContext& tick);

/// How firmly a hand holds something this far above the feet: it lets go as the body passes over.
float grip_weight(float height_above_feet, const Tuning& tuning);

/// How far to each side of the capsule's axis a hand holds on.
inline float hand_spread(const Tuning& tuning) {
    return 0.7F * tuning.capsule.radius;
}

}  // namespace footfall

#pragma once

// The small steps that states are made of.

#include "sim/rules/moves/state_rules.hpp"

namespace footfall {

/// The speed of walking or running with `move` at full length.
float gait_speed(const TickContext& tick);

/// Brings the player's own velocity toward `wanted`, as far as the ground or the air allows.
void approach(Player& player, Vec2 wanted, const TickContext& tick);

/// Turns the facing toward a direction the short way, unless a lock-on has the facing.
void turn_toward(Player& player, Vec2 direction, const TickContext& tick);

/// Both of those, following the command.
void steer(Player& player, float speed, const TickContext& tick);

/// Leaves the ground, or a wall, at the speed that rises by `height`.
void take_off(Player& player, float height, const TickContext& tick);

/// Whether the player's capsule can become a larger one, among the solids and the other players.
bool can_grow(const Player& player, const Capsule& grown_capsule, const TickContext& tick);

/// Moves the capsule's bottom, keeping its top, until it is drawn up by `tuck` or meets something.
void tuck_to(Player& player, float tuck, const TickContext& tick);

/// The state that the command asks for on open ground: idle, walk or run.
State gait_state(const TickContext& tick);

bool has_room_to_stand(const Player& player, const TickContext& tick);

inline bool wants_to_crouch(const Player& player, const TickContext& tick) {
    return tick.intent.holds(Button::crouch) && tick.tuning.crouch.enabled != 0 &&
           !is_forbidden(player, State::crouch);
}

/// Where a move that has ended leads: a gait, `crouch`, or `fall` in the air.
State stand_or_crouch(const Player& player, const TickContext& tick);

/// Whether a jump or a roll may start: in a free state, or in a crouch that no roof forces.
bool is_free(const Player& player, const TickContext& tick);

/// Which of the four sides of a facing a direction points to.
Direction side_of(Vec2 direction, float yaw);

}  // namespace footfall

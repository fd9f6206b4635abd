#pragma once

// What happens to a player's capsule in any state: its size, gravity, outside forces, collision.

#include "sim/rules/moves/state_rules.hpp"

namespace footfall {

struct Movement {
    float landing_speed = 0;  ///< Downward, if the player touched down.
    Vec2 wanted_velocity;     ///< Before anything got in the way.
    Bumps bumps;
};

Stance stance_of(const Player& player, const Tuning& tuning);
void adopt(Player& player, const Stance& stance);

/// Gives a player that has just left its support the velocity of that.
void leave_ground(Player& player, BodyId support, const TickContext& tick);

/// Takes the height that the state asks for: at once if it is lower, and otherwise given room.
void fit_capsule(Player& player, const TickContext& tick);

/// Moves the player for one tick, unless its state clings and has done so itself.
Movement move_player(Player& player, const TickContext& tick);

}  // namespace footfall

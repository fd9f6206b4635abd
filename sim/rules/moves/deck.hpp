#pragma once

// A moving platform as a player's frame of reference, which `Correction::platform_frame` makes it.
//
// A player in the air with a `Player::deck` moves as though that platform stood still, and is then
// carried with it as a rider is. `rise_speed` is relative to the deck. `carried` and `carried_rise`
// are the velocity that the player would keep on leaving it, less what comes of its turning.

#include "sim/collision/overlap.hpp"
#include "sim/rules/moves/tick_context.hpp"

namespace footfall {

/// The platform that takes a player along, moving or not, or 0.
inline BodyId platform_of(const Player& player, const Solids& solids) {
    return solids.is_platform(player.support) ? player.support : player.deck;
}

/// For a player that leaves what it stood on or held. Returns the velocity to add to its `carried`
/// and its `rise_speed`.
Vec3 depart_from(Player& player, BodyId support, const TickContext& tick);

/// Before a flight's move. The player keeps its deck while that moves steadily beneath it and
/// nothing else is about to stop it. Otherwise it takes the platform that is about to, if any.
void choose_frame(Player& player, const TickContext& tick);

/// What is left of `carried` in the player's frame.
Vec2 drift_of(const Player& player, const TickContext& tick);

/// Makes a player in the air keep pace with a wall that it holds.
void keep_pace_with(Player& player, BodyId body, const TickContext& tick);

/// For a state's `update`: a direction from the last tick that turns with the player's platform.
Vec2 turned_with_deck(Vec2 direction, const Player& player, const TickContext& tick);

/// For a grounded player after its move, which began on `old_support`.
void stand_on_deck(Player& player, BodyId old_support, const TickContext& tick);

/// After the bodies have moved and taken the player along, from `old_support`.
void follow_deck(Player& player, BodyId old_support, bool was_grounded, const Jostle& jostle,
                 const TickContext& tick);

}  // namespace footfall

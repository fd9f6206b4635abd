#pragma once

// A platform as the frame of reference of a fight on it, which `Correction::platform_frame` makes
// it. Without that correction nobody has a deck.

#include "sim/tick/scratch.hpp"

namespace footfall {

/// Weapons act before the platforms move, but are judged where the platforms end the tick.
inline bool looks_ahead(const TickScratch& scratch) {
    return scratch.phase == Phase::strikes &&
           scratch.scene.tuning.rules.has(Correction::platform_frame);
}

/// The platform that takes a player along, or 0.
inline BodyId deck_of(const TickScratch& scratch, const Player& player) {
    const BodyId body = player.deck != 0 ? player.deck : player.support;
    return scratch.solids.is_platform(body) &&
                   scratch.scene.tuning.rules.has(Correction::platform_frame)
               ? body
               : 0;
}

/// A player's pose and facing, with the part of this tick's ride that is still to come.
PastPose present_pose(const TickScratch& scratch, const Player& player);
float present_yaw(const TickScratch& scratch, const Player& player);

/// The mean velocity of a deck's point over the seconds after this tick, if the deck goes on as it
/// does. Zero for no deck.
Vec3 deck_velocity(const TickScratch& scratch, BodyId deck, Vec3 point, float seconds);

}  // namespace footfall

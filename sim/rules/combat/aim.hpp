#pragma once

// Where a throw starts, and how it leaves.

#include "sim/rules/combat/attack.hpp"

namespace footfall {

/// How far `combat.aim_at_look` looks.
inline constexpr float max_sight = 1000;

/// Where a throw starts, if nothing is in the way.
Vec3 hand_of(Vec3 chest, float yaw, const Tuning& tuning);

/// The direction of the lower arc through a point, or of the longest throw if it is out of reach.
Vec3 aim_at(Vec3 way, const WeaponTuning& weapon, Vec3 fallback);

struct Release {
    Vec3 position;
    Vec3 velocity;
    std::optional<Impact> impact;  ///< What the hand met on its way out, which ends the throw.
};

Release release_of(TickScratch& scratch, const World& world, std::size_t index,
                   const Command& command);

}  // namespace footfall

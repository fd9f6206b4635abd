#pragma once

// What the ground's surface does to a player's own movement.

#include "sim/rules/moves/tick_context.hpp"

namespace footfall {

/// What the player stands on; 0 in the air.
inline SurfaceId surface_of(const Avatar& player, const Solids& solids, const Tuning& tuning) {
    return player.grounded ? solids.surface_under(player.position, tuning.capsule.radius) : 0;
}

struct Traction {
    float response = 0;  ///< As `Rate::per_tick`.
    float speed = 1;     ///< A scale.
};

Traction traction_on_surface(const Player& player, const TickContext& tick);

inline Traction traction_of(const Player& player, const TickContext& tick) {
    return tick.tuning.surfaces.empty() ? Traction{tick.tuning.move.response.per_tick}
                                        : traction_on_surface(player, tick);
}

}  // namespace footfall

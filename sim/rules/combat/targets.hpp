#pragma once

// The players as things to hit, where an attacker saw them.

#include "sim/tick/scratch.hpp"

namespace footfall {

/// Where throws and punches start, and where a lock-on aims.
Vec3 chest_of(const PastPose& pose, const Tuning& tuning);

/// How far back a player's view is believed.
inline std::uint8_t allowed_rewind(std::uint32_t ticks, const Scene& scene) {
    return static_cast<std::uint8_t>(std::min(ticks, scene.max_rewind_ticks()));
}

/// Where a player was `rewind` ticks ago; at 0, where it is now.
PastPose pose_seen(const TickScratch& scratch, const World& world, std::size_t index,
                   std::uint32_t rewind);

/// Notes where everyone is as this tick ends.
void extend_trails(const TickScratch& scratch, World& world);

/// Gives a player that has just appeared a past in which nothing can hit it.
void clear_trail(const TickScratch& scratch, World& world, std::size_t index);

/// A sphere's way through part of a tick.
struct Strike {
    Vec3 from;
    Vec3 to;
    float radius = 0;
    PlayerId attacker = 0;  ///< Is never hit.
    std::uint32_t rewind = 0;
    /// How much of the tick had passed at `from`; it ends at `to`. 1 makes the strike instant.
    float start = 1;
};

struct Impact {
    Hit hit;
    std::optional<std::size_t> victim;  ///< An index into the players; otherwise a solid was hit.
};

/// The first solid or player in the way. A player that nothing can hurt is not in the way.
std::optional<Impact> first_impact(TickScratch& scratch, const World& world, const Strike& strike);

}  // namespace footfall

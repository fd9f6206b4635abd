#pragma once

// Where the other players probably are at a tick that the client predicts.

#include "sim/tick/scene.hpp"

namespace footfall::client {

/// What goes with another player's avatar, as it was last received.
struct Sighting {
    std::uint64_t tick = 0;
    BodyId deck = 0;  ///< The platform that carried it.
};

/// The own player: when the other was sighted, and at the tick that is predicted.
struct OwnWay {
    const Avatar& then;
    const Avatar& now;
};

/// How far a place that is fixed to a platform goes between two of its poses.
Vec3 travel_with(Vec3 place, const PlatformPose& then, const PlatformPose& now);

/// How far the other has probably gone by `tick`. That is never into the own player.
Vec3 lead_of(const Avatar& other, Sighting sighting, std::uint64_t tick, OwnWay own,
             const Scene& scene);

}  // namespace footfall::client

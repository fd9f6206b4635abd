#pragma once

#include "sim/collision/platform_tree.hpp"
#include "sim/state/platform.hpp"

namespace footfall::props {

/// A platform during one step.
struct Ride {
    const Platform* platform = nullptr;
    PlatformTree tree;
    Box own_bounds;  ///< At any yaw.
    bool moves = false;
    float spin = 0;  ///< Degrees a second.
    PlatformPose from;
    PlatformPose to;
    Box bounds;
};

Ride ride_of(const Platform& platform);

/// Sets the poses and bounds for a step between two times, which are in ticks.
void schedule(Ride& ride, const PlatformOrder* order, double from, double to,
              std::uint32_t tick_rate);

/// How far the platform carries a point in the step: along the chord of its turn, since the
/// tangent would make a prop creep outward.
Vec3 carry(const Ride& ride, Vec3 point, float seconds);

}  // namespace footfall::props

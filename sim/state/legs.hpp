#pragma once

#include <cstdint>

#include "sim/math/vec.hpp"

namespace footfall {

/// One foot's step, or the last that it took. Places are the sole's, under the ankle, and they move
/// with `Foot::support`.
struct Step {
    Vec3 from;      ///< Where the foot lifted.
    Vec3 foothold;  ///< Where it is planted, or will be.
    Vec3 normal;    ///< Of the ground at the foothold; zero where there is none.
    float yaw = 0;  ///< The foot's own, from when it is planted until it lands again.
    /// The foothold less the place aimed at. For a foot that hangs, its place less the stance.
    Vec2 nudge;

    // The swing clears the ground by rising above its straight way.
    float lift = 0;       ///< By how much it now does,
    float clearance = 0;  ///< and at most.
    float rise = 0;       ///< How steeply it gets there,
    float fall = 0;       ///< and comes down again.

    std::uint32_t ticks = 0;       ///< Of the whole swing.
    std::uint32_t ticks_left = 0;  ///< 0 unless the foot swings.

    bool operator==(const Step&) const = default;
};

/// What the rules remember in order to keep feet planted. All zero under rules 1.
struct Legs {
    Step left;
    Step right;
    float climb = 0;  ///< The capsule's upward speed over the ground, smoothed.
    /// Until a standing player steps to mend a stance that is only slightly off.
    std::uint32_t shuffle_wait = 0;

    bool operator==(const Legs&) const = default;
};

}  // namespace footfall

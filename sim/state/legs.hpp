#pragma once

#include <cstdint>

#include "sim/math/vec.hpp"

namespace footfall {

/// Where a foot is put down, and how it lies there.
struct Foothold {
    Vec3 place;  ///< Of the sole, under the ankle.
    float yaw = 0;
    float pitch = 0;
    float roll = 0;

    bool operator==(const Foothold&) const = default;
};

/// One foot's step. A swing leaves one foothold, passes under the hip, and there turns to the next.
struct Step {
    /// The one that the foot is on, leaves or makes for. If `Foot::support` is a platform it is in
    /// that platform's own axes, and otherwise in the world's.
    Foothold foothold;
    /// 0 while the foot is planted. At exactly a half it hangs under the hip, with no foothold.
    float progress = 0;
    float due = 0;  ///< The strides until the foot should land; negative when it is late.
    Vec2 nudge;     ///< The foothold less the place that was aimed at.
    Vec3 slack;     ///< What is left of the jump that a change of foothold would have made.

    bool operator==(const Step&) const = default;
};

/// What the rules remember in order to keep feet planted. All zero under rules 1.
struct Legs {
    Step left;
    Step right;
    float grade = 0;  ///< The capsule's rise for each metre walked, smoothed.
    /// For which a standing player has not moved or turned, up to when it mends its stance.
    std::uint32_t still_ticks = 0;
    bool driven = false;    ///< The player's command asks for movement.
    bool stepping = false;  ///< The feet were on the ground to take steps in the last tick.

    bool operator==(const Legs&) const = default;
};

}  // namespace footfall

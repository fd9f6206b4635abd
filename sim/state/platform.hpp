#pragma once

#include "sim/state/level.hpp"

namespace footfall {

struct PlatformPose {
    Vec3 position;
    float yaw = 0;
};

/// Where a platform is in a world whose `tick` is `ticks`. A fraction of a tick serves for drawing.
PlatformPose pose_of(const Platform& platform, double ticks, std::uint32_t tick_rate);

}  // namespace footfall

#include "sim/state/platform.hpp"

namespace footfall {

// In doubles, which still resolve a micrometre when the session is a year old.
PlatformPose pose_of(const Platform& platform, double ticks, std::uint32_t tick_rate) {
    const std::vector<Vec3>& path = platform.path;
    const double seconds = ticks / tick_rate;
    PlatformPose pose{path.back(),
                      static_cast<float>(std::remainder(seconds * platform.spin, 360))};

    double one_way = 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
        one_way += length(path[i] - path[i - 1]);
    }
    if (one_way == 0) {
        return pose;
    }
    double along = std::fabs(std::remainder(seconds * platform.speed, 2 * one_way));
    for (std::size_t i = 1; i < path.size(); ++i) {
        const double leg = length(path[i] - path[i - 1]);
        if (along < leg) {
            pose.position = lerp(path[i - 1], path[i], static_cast<float>(along / leg));
            break;
        }
        along -= leg;
    }
    return pose;
}

}  // namespace footfall

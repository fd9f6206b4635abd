#include "sim/state/platform.hpp"

namespace footfall {
namespace {

/// In doubles, which still resolve a micrometre when the session is a year old.
struct Progress {
    double along = 0;  ///< Metres from the path's start; negative on the way back.
    double yaw = 0;
    double one_way = 0;
};

double length_up_to(const std::vector<Vec3>& path, std::size_t waypoint) {
    double sum = 0;
    for (std::size_t i = 1; i <= waypoint; ++i) {
        sum += length(path[i] - path[i - 1]);
    }
    return sum;
}

Progress progress_of(const Platform& platform, double ticks, std::uint32_t tick_rate,
                     const PlatformOrder* order) {
    const double one_way = length_up_to(platform.path, platform.path.size() - 1);
    const auto folded = [&](double along, double yaw) {
        return Progress{one_way == 0 ? 0 : std::remainder(along, 2 * one_way),
                        std::remainder(yaw, 360), one_way};
    };
    if (order == nullptr) {
        const double seconds = ticks / tick_rate;
        return platform.starts_at_rest ? folded(0, 0)
                                       : folded(seconds * platform.speed, seconds * platform.spin);
    }
    const auto since = static_cast<double>(order->since[0] | std::uint64_t{order->since[1]} << 32U);
    const bool stopped = order->motion == PlatformMotion::stopped;
    double seconds = stopped ? 0 : std::max(0.0, ticks - since) / tick_rate;
    double along = order->share * one_way;
    if (order->motion == PlatformMotion::sent) {
        const double goal = length_up_to(platform.path, order->waypoint);
        const double way = goal - std::fabs(along);
        along = std::copysign(along, way);
        if (seconds * platform.speed >= std::fabs(way)) {
            seconds = platform.speed > 0 ? std::fabs(way) / platform.speed : 0;
            return folded(std::copysign(goal, way), order->yaw + seconds * platform.spin);
        }
    }
    return folded(along + seconds * platform.speed, order->yaw + seconds * platform.spin);
}

}  // namespace

const PlatformOrder* order_for(std::span<const PlatformOrder> orders, std::size_t platform) {
    const auto found = std::ranges::lower_bound(orders, platform, {}, &PlatformOrder::platform);
    return found != orders.end() && found->platform == platform ? &*found : nullptr;
}

PlatformPose pose_of(const Platform& platform, double ticks, std::uint32_t tick_rate,
                     const PlatformOrder* order) {
    const std::vector<Vec3>& path = platform.path;
    const Progress progress = progress_of(platform, ticks, tick_rate, order);
    PlatformPose pose{path.back(), static_cast<float>(progress.yaw)};
    double along = std::fabs(progress.along);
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

PlatformOrder order_to_stop(const Platform& platform, std::uint64_t tick, std::uint32_t tick_rate,
                            const PlatformOrder* last) {
    const auto [along, yaw, one_way] =
        progress_of(platform, static_cast<double>(tick), tick_rate, last);
    return {.since = {static_cast<std::uint32_t>(tick), static_cast<std::uint32_t>(tick >> 32U)},
            .share = one_way == 0 ? 0 : static_cast<float>(along / one_way),
            .yaw = static_cast<float>(yaw)};
}

}  // namespace footfall

#pragma once

#include <span>
#include <string_view>

#include "sim/state/level.hpp"
#include "sim/state/list_macros.hpp"

namespace footfall {

struct PlatformPose {
    Vec3 position;
    float yaw = 0;

    bool operator==(const PlatformPose&) const = default;
};

/// `sent` goes to a waypoint and rests there; `running` goes back and forth.
#define FOOTFALL_PLATFORM_MOTIONS(X) X(stopped) X(sent) X(running)

enum class PlatformMotion : std::uint8_t { FOOTFALL_PLATFORM_MOTIONS(FOOTFALL_ENUMERATOR) };

inline constexpr auto motion_names =
    std::to_array<std::string_view>({FOOTFALL_PLATFORM_MOTIONS(FOOTFALL_NAME)});

/// What a game last told a platform to do, and where the platform was then. Its pose in any later
/// tick follows from this alone, so a client predicts it.
struct PlatformOrder {
    std::uint32_t platform = 0;  ///< An index into `Level::platforms`.
    PlatformMotion motion = PlatformMotion::stopped;
    std::array<std::uint32_t, 2> since{};  ///< The tick's lower and upper half.
    float share = 0;  ///< Of the path's length from its start; negative on the way back.
    float yaw = 0;
    std::uint32_t waypoint = 0;  ///< An index into `Platform::path`, for one that is `sent`.

    bool operator==(const PlatformOrder&) const = default;
};

/// Null if the platform has had no order.
const PlatformOrder* order_for(std::span<const PlatformOrder> orders, std::size_t platform);

/// Where a platform is in a world whose `tick` is `ticks`. A fraction of a tick serves for drawing.
/// Before its order, it is where the order found it.
PlatformPose pose_of(const Platform& platform, double ticks, std::uint32_t tick_rate,
                     const PlatformOrder* order = nullptr);

inline PlatformPose pose_of(const Level& level, std::size_t platform,
                            std::span<const PlatformOrder> orders, double ticks,
                            std::uint32_t tick_rate) {
    return pose_of(level.platforms[platform], ticks, tick_rate, order_for(orders, platform));
}

/// An order to stop where the platform is in this tick, after the order `last`, if any.
PlatformOrder order_to_stop(const Platform& platform, std::uint64_t tick, std::uint32_t tick_rate,
                            const PlatformOrder* last);

}  // namespace footfall

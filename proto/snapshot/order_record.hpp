#pragma once

// A platform's order in packed snapshots, bit for bit, since a client predicts the platform from
// it.

#include <bit>
#include <cmath>
#include <optional>

#include "proto/snapshot/bits.hpp"
#include "sim/state/platform.hpp"

namespace footfall::snapshot {

inline void write_order(BitWriter& out, const PlatformOrder& order) {
    for (const std::uint32_t word :
         {static_cast<std::uint32_t>(order.motion), order.waypoint, order.since[0], order.since[1],
          std::bit_cast<std::uint32_t>(order.share), std::bit_cast<std::uint32_t>(order.yaw)}) {
        out.write_sized(word);
    }
}

/// Nothing if the level's platform of that index could not follow it.
inline std::optional<PlatformOrder> read_order(BitReader& in, const Level& level,
                                               std::uint32_t platform) {
    const std::uint32_t motion = in.read_sized();
    PlatformOrder order{.platform = platform, .motion = static_cast<PlatformMotion>(motion)};
    order.waypoint = in.read_sized();
    order.since = {in.read_sized(), in.read_sized()};
    order.share = std::bit_cast<float>(in.read_sized());
    order.yaw = std::bit_cast<float>(in.read_sized());
    const bool sound = in.ok() && motion < motion_names.size() &&
                       platform < level.platforms.size() &&
                       order.waypoint < level.platforms[platform].path.size() &&
                       std::fabs(order.share) <= 1 && std::fabs(order.yaw) <= 180;
    return sound ? std::optional{order} : std::nullopt;
}

/// The tick from which the platform follows the order.
constexpr std::uint64_t start_of(const PlatformOrder& order) {
    return order.since[0] | std::uint64_t{order.since[1]} << 32U;
}

}  // namespace footfall::snapshot

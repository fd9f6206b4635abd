#include "client/core/extrapolation.hpp"

#include <algorithm>

#include "sim/math/angle.hpp"

namespace footfall::client {
namespace {

/// More than the error in a place that was received.
constexpr float contact_margin = 0.01F;

float rise_of(const Avatar& other, bool rides, float seconds, const Tuning& tuning) {
    // A step or a landing gives a great speed for one tick only.
    if ((other.grounded && !rides) || (other.near_ground && other.velocity.y < 0)) {
        return 0;
    }
    const bool falls =
        !other.grounded && (other.state == State::jump || other.state == State::fall);
    return (other.velocity.y - (falls ? tuning.jump.gravity * seconds / 2 : 0)) * seconds;
}

}  // namespace

Vec3 travel_with(Vec3 place, const PlatformPose& then, const PlatformPose& now) {
    const Vec3 arm = place - then.position;
    return now.position - then.position + (turned(arm, sin_cos(now.yaw - then.yaw)) - arm);
}

Vec3 lead_of(const Avatar& other, Sighting sighting, std::uint64_t tick, OwnWay own,
             const Scene& scene) {
    const auto ticks = static_cast<std::int64_t>(tick - sighting.tick);
    const float seconds = static_cast<float>(std::clamp<std::int64_t>(ticks, 0, scene.tick_rate)) *
                          scene.tick_seconds();
    const Tuning& tuning = scene.tuning_of(other);
    const Vec3 lead = with_height(horizontal(other.velocity) * seconds,
                                  rise_of(other, sighting.deck != 0, seconds, tuning));

    // Players do not push one another, so one that comes at the own player stops beside it.
    const float width = tuning.capsule.radius + scene.tuning_of(own.now).capsule.radius;
    const Vec3 way = other.position + lead - own.now.position;
    if (length_squared(horizontal(way)) >= square(width) || way.y > own.now.height ||
        -way.y > other.height) {
        return lead;
    }
    const Vec2 way_then = horizontal(other.position - own.then.position);
    if (length(way_then) < width - contact_margin) {
        return lead;  // One is on the other's head, or the two really overlap.
    }
    return lead +
           with_height(normalized(horizontal(way), normalized(way_then)) * width - horizontal(way),
                       0);
}

}  // namespace footfall::client

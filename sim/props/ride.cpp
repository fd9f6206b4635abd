#include "sim/props/ride.hpp"

#include "sim/math/angle.hpp"

namespace footfall::props {

Ride ride_of(const Platform& platform) {
    Box box = bounds_of(platform.mesh);
    if (platform.spin != 0) {
        const float reach = length(horizontal(highest(box.max, -box.min)));
        box = {{-reach, box.min.y, -reach}, {reach, box.max.y, reach}};
    }
    return {&platform, PlatformTree{platform.mesh}, box};
}

void schedule(Ride& ride, const PlatformOrder* order, double from, double to,
              std::uint32_t tick_rate) {
    const Platform& platform = *ride.platform;
    ride.from = pose_of(platform, from, tick_rate, order);
    ride.to = pose_of(platform, to, tick_rate, order);
    if (order == nullptr && !platform.starts_at_rest) {
        ride.moves = platform.spin != 0 || (platform.speed > 0 && platform.path.size() > 1);
        ride.spin = platform.spin;
    } else {
        ride.moves = ride.from != ride.to;
        ride.spin =
            wrapped(ride.to.yaw - ride.from.yaw) * static_cast<float>(tick_rate / (to - from));
    }
    const Box way = box_around(ride.from.position, ride.to.position);
    ride.bounds = {way.min + ride.own_bounds.min, way.max + ride.own_bounds.max};
}

Vec3 carry(const Ride& ride, Vec3 point, float seconds) {
    const Vec3 arm = point - ride.from.position;
    return (ride.to.position - ride.from.position) +
           (turned(arm, sin_cos(ride.spin * seconds)) - arm);
}

}  // namespace footfall::props

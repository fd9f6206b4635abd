#include "sim/props/ride.hpp"

#include "sim/math/angle.hpp"

namespace footfall::props {

Ride ride_of(const Platform& platform) {
    Box box = bounds_of(platform.mesh);
    if (platform.spin != 0) {
        const float reach = length(horizontal(highest(box.max, -box.min)));
        box = {{-reach, box.min.y, -reach}, {reach, box.max.y, reach}};
    }
    return {&platform, box, platform.spin != 0 || (platform.speed > 0 && platform.path.size() > 1)};
}

void schedule(Ride& ride, double from, double to, std::uint32_t tick_rate) {
    ride.from = pose_of(*ride.platform, from, tick_rate);
    ride.to = pose_of(*ride.platform, to, tick_rate);
    const Box way = box_around(ride.from.position, ride.to.position);
    ride.bounds = {way.min + ride.own_bounds.min, way.max + ride.own_bounds.max};
}

Vec3 carry(const Ride& ride, Vec3 point, float seconds) {
    const Vec3 arm = point - ride.from.position;
    return (ride.to.position - ride.from.position) +
           (turned(arm, sin_cos(ride.platform->spin * seconds)) - arm);
}

}  // namespace footfall::props

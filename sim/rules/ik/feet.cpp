#include "sim/rules/ik/feet.hpp"

#include "sim/math/angle.hpp"

namespace footfall {
namespace {

/// The speed for which `ik.stride` and `ik.swing` are given.
constexpr float reference_speed = 2;

}  // namespace

FootPlaces foot_places(const Avatar& avatar, const Tuning& tuning) {
    const Vec2 facing = heading(avatar.yaw);
    Vec2 to_right_foot = to_the_right(facing) * tuning.ik.stance;
    if (avatar.ground_speed > 0 && steps_with_feet(avatar)) {
        const float effort = std::min(1.0F, avatar.ground_speed / reference_speed);
        to_right_foot -= heading(avatar.yaw + avatar.move_angle) *
                         (tuning.ik.swing * effort * sin_cos(avatar.stride * 360).sin);
    }
    const Vec2 axis = horizontal(avatar.position);
    return {axis - to_right_foot, axis + to_right_foot, facing};
}

void place_feet(Avatar& avatar, const FootPlaces& places, const Tuning& tuning) {
    Ik& ik = avatar.ik;
    const float ankles = avatar.position.y + ik.pelvis + tuning.ik.ankle;
    ik.left.target = with_height(places.left, ankles + ik.left.offset);
    ik.right.target = with_height(places.right, ankles + ik.right.offset);
}

void place_feet(Avatar& avatar, const Tuning& tuning) {
    place_feet(avatar, foot_places(avatar, tuning), tuning);
}

float strides_per_metre(float ground_speed, const Tuning& tuning) {
    return 1 / (tuning.ik.stride * std::sqrt(std::max(ground_speed / reference_speed, 0.25F)));
}

}  // namespace footfall

#include "sim/ik/feet.hpp"

#include "sim/math/angle.hpp"

namespace footfall {
namespace {

/// The speed for which `ik.stride` and `ik.swing` are given.
constexpr float reference_speed = 2;

}  // namespace

void place_feet(Avatar& avatar, const Tuning& tuning) {
    const Vec2 aside = to_the_right(heading(avatar.yaw)) * tuning.ik.stance;
    Vec2 swing;
    if (avatar.ground_speed > 0 && steps_with_feet(avatar)) {
        const float effort = std::min(1.0F, avatar.ground_speed / reference_speed);
        swing = heading(avatar.yaw + avatar.move_angle) *
                (tuning.ik.swing * effort * sin_cos(avatar.stride * 360).sin);
    }
    const Vec3 ankles = avatar.position + upward(avatar.ik.pelvis + tuning.ik.ankle);
    avatar.ik.left.target = ankles + with_height(swing - aside, avatar.ik.left.offset);
    avatar.ik.right.target = ankles + with_height(aside - swing, avatar.ik.right.offset);
}

float strides_per_metre(float ground_speed, const Tuning& tuning) {
    return 1 / (tuning.ik.stride * std::sqrt(std::max(ground_speed / reference_speed, 0.25F)));
}

}  // namespace footfall

#include "sim/legacy/sine_feet.hpp"

#include "sim/math/angle.hpp"
#include "sim/rules/ik/feet.hpp"

namespace footfall::legacy {
namespace {

struct FootPlaces {
    Vec2 left;
    Vec2 right;
    Vec2 facing;
};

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

void set_targets(Avatar& avatar, const FootPlaces& places, const Tuning& tuning) {
    Ik& ik = avatar.ik;
    const float ankles = avatar.position.y + ik.pelvis + tuning.ik.ankle;
    ik.left.target = with_height(places.left, ankles + ik.left.offset);
    ik.right.target = with_height(places.right, ankles + ik.right.offset);
}

struct SoleGoal {
    float distance = 0;  ///< Of the surface above the capsule's bottom.
    float pitch = 0;
    float roll = 0;
};

SoleGoal sole_goal(const Player& player, Vec2 foot, Vec2 facing, const TickContext& tick) {
    const auto& ik = tick.tuning.ik;
    // Under a low roof, the hips are no higher than the capsule.
    const float hips = std::min(ik.hip_height, player.height - tick.tuning.capsule.radius / 2);
    const std::optional<Floor> floor = tick.mover.vicinity().floor_below(
        with_height(foot, player.position.y + hips), hips + ik.reach);
    if (!floor) {
        return {};
    }
    const Vec2 uphill = -horizontal(floor->normal);
    SoleGoal goal{floor->height - player.position.y};
    if (uphill != Vec2{}) {
        goal.pitch = arc_tangent(dot(uphill, facing), floor->normal.y);
        goal.roll = arc_tangent(dot(uphill, to_the_right(facing)), floor->normal.y);
    }
    return goal;
}

void ease_foot(Foot& foot, const SoleGoal& goal, float pelvis, float share) {
    ease(foot.offset, goal.distance - pelvis, share);
    ease(foot.pitch, goal.pitch, share);
    ease(foot.roll, goal.roll, share);
}

}  // namespace

void swing_feet(Player& player, const TickContext& tick) {
    // As after a ladder.
    for (Foot* foot : {&player.ik.left, &player.ik.right}) {
        foot->planted = false;
        foot->support = 0;
    }
    const FootPlaces places = foot_places(player, tick.tuning);
    SoleGoal left;
    SoleGoal right;
    if (steps_with_feet(player)) {
        left = sole_goal(player, places.left, places.facing, tick);
        right = sole_goal(player, places.right, places.facing, tick);
    }
    const float share = std::min(1.0F, tick.dt * tick.tuning.ik.rate);
    const float pelvis = std::min(left.distance, right.distance);
    ease(player.ik.pelvis, pelvis, share);
    ease_foot(player.ik.left, left, pelvis, share);
    ease_foot(player.ik.right, right, pelvis, share);
    set_targets(player, places, tick.tuning);
}

void place_feet(Avatar& avatar, const Tuning& tuning) {
    set_targets(avatar, foot_places(avatar, tuning), tuning);
}

}  // namespace footfall::legacy

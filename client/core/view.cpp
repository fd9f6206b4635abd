#include "client/core/view.hpp"

#include "client/core/shown_feet.hpp"
#include "sim/math/angle.hpp"
#include "sim/state/declarations.hpp"

namespace footfall::client {
namespace {

/// An entity that moves farther than this between two poses was put there, and did not fly.
constexpr float entity_leap = 10;

float mix(float from, float to, float t) {
    return from + (to - from) * t;
}

float mix_angles(float from, float to, float t) {
    return wrapped(from + wrapped(to - from) * t);
}

/// A hand with no weight has no target, so the other's is used.
Hand blend(const Hand& from, const Hand& to, float t) {
    const float weight = mix(from.weight, to.weight, t);
    if (weight <= 0) {
        return {};
    }
    return {
        lerp(from.weight > 0 ? from.target : to.target, to.weight > 0 ? to.target : from.target, t),
        weight};
}

}  // namespace

bool is_a_leap(const Avatar& from, const Avatar& to) {
    const float speed =
        std::sqrt(std::max(length_squared(from.velocity), length_squared(to.velocity)));
    return (from.state == State::dead && to.state != State::dead) ||
           length_squared(to.position - from.position) > square(1 + speed / 2);
}

Avatar blend(const Avatar& from, const Avatar& to, float t) {
    if (t >= 1) {
        return to;
    }
    Avatar avatar = from;
    if (t <= 0 || is_a_leap(from, to)) {
        return avatar;
    }
    avatar.position = lerp(from.position, to.position, t);
    avatar.velocity = lerp(from.velocity, to.velocity, t);
    avatar.yaw = mix_angles(from.yaw, to.yaw, t);
    avatar.height = mix(from.height, to.height, t);
    avatar.ground_speed = mix(from.ground_speed, to.ground_speed, t);
    avatar.move_angle = mix_angles(from.move_angle, to.move_angle, t);
    const float strides = wrapped((to.stride - from.stride) * 360) / 360;
    const float stride = from.stride + strides * t;
    avatar.stride = std::min(stride - std::floor(stride), 1 - 0x1p-24F);
    const auto count_between = [t](std::uint32_t first, std::uint32_t last) {
        return first + static_cast<std::uint32_t>(static_cast<double>(last - first) * t);
    };
    if (from.state == to.state && from.state_ticks <= to.state_ticks) {
        avatar.state_ticks = count_between(from.state_ticks, to.state_ticks);
    }
    if (from.action == to.action && from.action_ticks <= to.action_ticks) {
        avatar.action_ticks = count_between(from.action_ticks, to.action_ticks);
    }
    const auto foot = [&](const Foot Ik::* side) {
        // Both as they lie relative to the blended facing.
        Foot first = from.ik.*side;
        Foot last = to.ik.*side;
        first.turn = wrapped(first.turn + from.yaw - avatar.yaw);
        last.turn = wrapped(last.turn + to.yaw - avatar.yaw);
        Foot blended = blend(first, last, t, strides);
        const bool turns = (from.ik.*side).turn != 0 || (to.ik.*side).turn != 0;
        blended.turn = turns ? blended.turn : 0;
        return blended;
    };
    avatar.ik = {mix(from.ik.pelvis, to.ik.pelvis, t), foot(&Ik::left), foot(&Ik::right),
                 blend(from.ik.left_hand, to.ik.left_hand, t),
                 blend(from.ik.right_hand, to.ik.right_hand, t)};
    return avatar;
}

Prop blend(const Prop& from, const Prop& to, float t) {
    if (t <= 0 || t >= 1) {
        return t <= 0 ? from : to;
    }
    const Quat a = from.rotation;
    const Quat b = to.rotation;
    // A rotation has two quaternions; the nearer one turns the short way.
    const float sign = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -1 : 1;
    const Vec3 axis = lerp({a.x, a.y, a.z}, Vec3{b.x, b.y, b.z} * sign, t);
    const float w = mix(a.w, b.w * sign, t);
    const float size = std::max(std::sqrt(length_squared(axis) + square(w)), 1e-6F);
    Prop prop = from;
    prop.position = lerp(from.position, to.position, t);
    prop.rotation = {axis.x / size, axis.y / size, axis.z / size, w / size};
    prop.velocity = lerp(from.velocity, to.velocity, t);
    prop.spin = lerp(from.spin, to.spin, t);
    prop.asleep = from.asleep && to.asleep;
    return prop;
}

EntityPose pose_in(ConstRow entity) {
    return {vec3_in(entity.subspan(EntityKind::position_word)),
            real_in(entity.subspan(EntityKind::yaw_word))};
}

void put_pose(EntityPose pose, Row entity) {
    put_vec3(pose.position, entity.subspan(EntityKind::position_word));
    put_real(pose.yaw, entity.subspan(EntityKind::yaw_word));
}

EntityPose blend(EntityPose from, EntityPose to, float t) {
    if (t >= 1) {
        return to;
    }
    if (t <= 0 || length_squared(to.position - from.position) > square(entity_leap)) {
        return from;
    }
    return {lerp(from.position, to.position, t), mix_angles(wrapped(from.yaw), wrapped(to.yaw), t)};
}

void shift(Avatar& avatar, Vec3 offset) {
    avatar.position += offset;
    avatar.ik.left.target += offset;
    avatar.ik.right.target += offset;
    for (Hand* hand : {&avatar.ik.left_hand, &avatar.ik.right_hand}) {
        if (hand->weight > 0) {
            hand->target += offset;
        }
    }
}

}  // namespace footfall::client

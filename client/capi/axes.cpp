#include "client/capi/axes.hpp"

#include "sim/math/angle.hpp"

namespace footfall::capi {
namespace {

using Triple = std::array<double, 3>;

/// `second` after `first`.
Quat compose(Quat second, Quat first) {
    const Vec3 a{second.x, second.y, second.z};
    const Vec3 b{first.x, first.y, first.z};
    const Vec3 axis = b * second.w + a * first.w + cross(a, b);
    return {axis.x, axis.y, axis.z, second.w * first.w - dot(a, b)};
}

Quat about(Vec3 axis, float degrees) {
    const SinCos half = sin_cos(degrees / 2);
    return {axis.x * half.sin, axis.y * half.sin, axis.z * half.sin, half.cos};
}

FootfallVec3 narrowed(const Triple& value) {
    return {static_cast<float>(value[0]), static_cast<float>(value[1]),
            static_cast<float>(value[2])};
}

}  // namespace

struct Axes::Convention {
    bool flip_x = false;
    bool swap_y_z = false;
    double units_per_metre = 1;
    float forward_yaw = 0;  ///< The simulation's yaw for the caller's yaw of 0.
    float pitch_sign = 1;
    float roll_sign = 1;

    float handedness() const { return flip_x != swap_y_z ? -1.0F : 1.0F; }

    /// It is its own inverse.
    Triple arrange(const Triple& v) const {
        return {flip_x ? 0.0 - v[0] : v[0], v[swap_y_z ? 2 : 1], v[swap_y_z ? 1 : 2]};
    }
};

Axes::Axes(FootfallAxes kind, const Triple& origin) : kind_{kind}, origin_{origin} {}

const Axes::Convention& Axes::convention() const {
    static constexpr std::array<Convention, 4> conventions{{
        {},
        {},
        {.flip_x = true, .forward_yaw = 180, .pitch_sign = -1},
        {.swap_y_z = true, .units_per_metre = 100, .forward_yaw = -90, .roll_sign = -1},
    }};
    return conventions.at(kind_);
}

Triple Axes::exact(const Triple& place) const {
    const double scale = convention().units_per_metre;
    return convention().arrange({place[0] * scale, place[1] * scale, place[2] * scale});
}

FootfallVec3 Axes::place(Vec3 place) const {
    return narrowed(exact({place.x + origin_[0], place.y + origin_[1], place.z + origin_[2]}));
}

FootfallVec3 Axes::vector(Vec3 vector) const {
    return narrowed(exact({vector.x, vector.y, vector.z}));
}

FootfallVec3 Axes::extent(Vec3 edges) const {
    const FootfallVec3 signed_edges = vector(edges);
    return {std::fabs(signed_edges.x), signed_edges.y, signed_edges.z};
}

float Axes::length(float metres) const {
    return metres * static_cast<float>(convention().units_per_metre);
}

float Axes::yaw(float degrees) const {
    return turn(degrees - convention().forward_yaw);
}

float Axes::turn(float degrees) const {
    return wrapped(degrees * convention().handedness());
}

float Axes::pitch(float degrees) const {
    return degrees * convention().pitch_sign;
}

float Axes::roll(float degrees) const {
    return degrees * convention().roll_sign;
}

FootfallQuat Axes::rotation(Quat rotation) const {
    // A mirror reverses the sense of a turn about the mirrored axis.
    const float sense = convention().handedness();
    const FootfallVec3 axis = narrowed(convention().arrange({rotation.x, rotation.y, rotation.z}));
    return {axis.x * sense, axis.y * sense, axis.z * sense, rotation.w};
}

FootfallQuat Axes::facing(float degrees, Quat tilt) const {
    const Quat to_minus_z = yaw_rotation(-convention().forward_yaw);
    return rotation(compose(yaw_rotation(degrees), compose(tilt, to_minus_z)));
}

Vec3 Axes::from_place(FootfallVec3 place) const {
    const Triple ours = convention().arrange({place.x, place.y, place.z});
    const auto axis = [&](std::size_t i) {
        return static_cast<float>(ours[i] / convention().units_per_metre - origin_[i]);
    };
    return {axis(0), axis(1), axis(2)};
}

Vec3 Axes::from_direction(FootfallVec3 direction) const {
    const auto [x, y, z] = narrowed(convention().arrange({direction.x, direction.y, direction.z}));
    return {x, y, z};
}

float Axes::from_yaw(float degrees) const {
    return wrapped(turn(degrees) + convention().forward_yaw);
}

Quat yaw_rotation(float degrees) {
    return about({0, 1, 0}, degrees);
}

Quat sole_rotation(float pitch, float roll) {
    // Once pitched, the sole needs less of a turn about its own length to reach the same slope.
    const SinCos across = sin_cos(roll);
    const float bank = arc_tangent(across.sin * sin_cos(pitch).cos, across.cos);
    return compose(about({1, 0, 0}, pitch), about({0, 0, 1}, bank));
}

}  // namespace footfall::capi

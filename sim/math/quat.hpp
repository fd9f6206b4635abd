#pragma once

#include "sim/math/vec.hpp"

namespace footfall {

/// A rotation, as a unit quaternion.
struct Quat {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 1;
    bool operator==(const Quat&) const = default;
};

constexpr Quat inverse(Quat q) {
    return {-q.x, -q.y, -q.z, q.w};
}

constexpr Vec3 rotated(Vec3 a, Quat q) {
    const Vec3 axis{q.x, q.y, q.z};
    const Vec3 twice = cross(axis, a) * 2.0F;
    return a + twice * q.w + cross(axis, twice);
}

}  // namespace footfall

#pragma once

// Trigonometry in degrees, from the four operations that IEEE 754 makes exact. libm's results
// differ between platforms in the last bit.

#include "sim/math/vec.hpp"

namespace footfall {

inline constexpr double radians_per_degree = 3.14159265358979323846 / 180.0;

struct SinCos {
    float sin = 0;
    float cos = 1;
};

/// Exact at multiples of 90; otherwise within 2e-7.
SinCos sin_cos(float degrees);

/// The angle of (x, y) from +x, from -180 to 180, within 3e-5 degrees. 0 at the origin.
float arc_tangent(float y, float x);

/// The same angle, above -180 and up to 180.
float wrapped(float degrees);

/// e to the power of `x`, for turning a rate into a fraction for each tick.
double exponential(double x);

/// The direction that a yaw faces: 0 is -Z, and 90 is -X.
inline Vec2 heading(float yaw) {
    const SinCos angle = sin_cos(yaw);
    return {0.0F - angle.sin, 0.0F - angle.cos};
}

inline Vec3 heading(float yaw, float pitch) {
    const SinCos angle = sin_cos(pitch);
    return with_height(heading(yaw) * angle.cos, angle.sin);
}

inline float yaw_of(Vec2 direction) {
    return arc_tangent(-direction.x, -direction.z);
}

inline float pitch_of(Vec3 direction) {
    return arc_tangent(direction.y, length(horizontal(direction)));
}

/// `a` turned left about +Y.
constexpr Vec3 turned(Vec3 a, SinCos yaw) {
    return {a.x * yaw.cos + a.z * yaw.sin, a.y, a.z * yaw.cos - a.x * yaw.sin};
}

}  // namespace footfall

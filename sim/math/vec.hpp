#pragma once

#include <algorithm>
#include <cmath>

namespace footfall {

/// A vector on the horizontal plane.
struct Vec2 {
    float x = 0;
    float z = 0;
    bool operator==(const Vec2&) const = default;
};

/// Right-handed, with +Y up.
struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;
    bool operator==(const Vec3&) const = default;
};

// clang-format off
constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.z + b.z}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.z - b.z}; }
constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.z}; }
constexpr Vec2 operator*(Vec2 a, float k) { return {a.x * k, a.z * k}; }
constexpr Vec2 operator/(Vec2 a, float k) { return {a.x / k, a.z / k}; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.z * b.z; }
/// Positive when `b` points to the right of `a`, seen from above.
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.z - a.z * b.x; }
constexpr Vec2 to_the_right(Vec2 a) { return {-a.z, a.x}; }

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
constexpr Vec3 operator*(Vec3 a, float k) { return {a.x * k, a.y * k, a.z * k}; }
constexpr Vec3 operator/(Vec3 a, float k) { return {a.x / k, a.y / k, a.z / k}; }
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

constexpr Vec2 horizontal(Vec3 a) { return {a.x, a.z}; }
constexpr Vec3 with_height(Vec2 a, float y) { return {a.x, y, a.z}; }
constexpr Vec3 upward(float y) { return {0, y, 0}; }

constexpr float square(float a) { return a * a; }
constexpr float length_squared(Vec2 a) { return dot(a, a); }
constexpr float length_squared(Vec3 a) { return dot(a, a); }
inline float length(Vec2 a) { return std::sqrt(dot(a, a)); }
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }
constexpr Vec3 lerp(Vec3 a, Vec3 b, float t) { return a + (b - a) * t; }
// clang-format on

constexpr Vec3 lowest(Vec3 a, Vec3 b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}

constexpr Vec3 highest(Vec3 a, Vec3 b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

inline bool is_finite(Vec3 a) {
    return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z);
}

/// `a` at length 1, or `fallback` where it is too short to have a direction.
template <class Vec>
Vec normalized(Vec a, Vec fallback = {}) {
    const float size = length(a);
    return size > 1e-12F ? a / size : fallback;
}

/// `a`, no longer than `limit`.
template <class Vec>
Vec shortened(Vec a, float limit) {
    return length_squared(a) > square(limit) ? a * (limit / length(a)) : a;
}

}  // namespace footfall

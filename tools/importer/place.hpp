#pragma once

// Geometry in doubles, for a file's coordinates: they may be too far from zero for floats.

#include <array>
#include <cmath>

#include "sim/math/vec.hpp"

namespace footfall::importer {

struct Place {
    double x = 0;
    double y = 0;
    double z = 0;
    auto operator<=>(const Place&) const = default;
};

// clang-format off
constexpr Place operator+(Place a, Place b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Place operator-(Place a, Place b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Place operator*(Place a, double k) { return {a.x * k, a.y * k, a.z * k}; }
constexpr double dot(Place a, Place b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Place cross(Place a, Place b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(Place a) { return std::sqrt(dot(a, a)); }
constexpr Place widened(Vec3 a) { return {a.x, a.y, a.z}; }
// clang-format on

constexpr Vec3 narrowed(Place a) {
    // Adding zero makes -0 into 0, so that equal places have equal bits.
    return {static_cast<float>(a.x) + 0.0F, static_cast<float>(a.y) + 0.0F,
            static_cast<float>(a.z) + 0.0F};
}

inline bool is_finite(Place a) {
    return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z);
}

/// An axis-aligned box. The default one is empty.
struct Extent {
    Place min{HUGE_VAL, HUGE_VAL, HUGE_VAL};
    Place max{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};

    constexpr void include(Place a) {
        min = {std::min(min.x, a.x), std::min(min.y, a.y), std::min(min.z, a.z)};
        max = {std::max(max.x, a.x), std::max(max.y, a.y), std::max(max.z, a.z)};
    }
    constexpr Place size() const { return max - min; }
    constexpr Place middle() const { return min * 0.5 + max * 0.5; }
};

/// An affine map, as the images of the three axes and of the origin.
struct Frame {
    Place x{1, 0, 0};
    Place y{0, 1, 0};
    Place z{0, 0, 1};
    Place origin;

    constexpr Place direction(Place a) const { return x * a.x + y * a.y + z * a.z; }
    constexpr Place operator()(Place a) const { return direction(a) + origin; }
    constexpr bool mirrors() const { return dot(cross(x, y), z) < 0; }
};

constexpr Frame operator*(const Frame& outer, const Frame& inner) {
    return {outer.direction(inner.x), outer.direction(inner.y), outer.direction(inner.z),
            outer(inner.origin)};
}

}  // namespace footfall::importer

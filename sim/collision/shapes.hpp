#pragma once

#include <cstdint>

#include "sim/math/box.hpp"

namespace footfall {

/// Upright, as every player's is.
struct Capsule {
    Vec3 bottom;
    float radius = 0;
    float height = 0;  ///< From tip to tip; at least twice the radius.
};

constexpr Box bounds_of(const Capsule& capsule) {
    return {capsule.bottom - Vec3{capsule.radius, 0, capsule.radius},
            capsule.bottom + Vec3{capsule.radius, capsule.height, capsule.radius}};
}

/// The first thing on the way from one point to another.
struct Hit {
    float fraction = 0;      ///< Of the way.
    Vec3 normal;             ///< Faces back along the way.
    std::uint32_t body = 0;  ///< A `BodyId`.
};

}  // namespace footfall

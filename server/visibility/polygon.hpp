#pragma once

// Convex polygons in space, for cutting a level into the regions that walls separate.

#include <array>
#include <vector>

#include "sim/math/vec.hpp"

namespace footfall::visibility {

using Polygon = std::vector<Vec3>;

struct Plane {
    Vec3 normal;
    float offset = 0;

    float distance_to(Vec3 point) const { return dot(normal, point) - offset; }
    Plane flipped() const { return {-normal, -offset}; }
};

/// Its front is where that coordinate is greater.
Plane axis_plane(std::size_t axis, float coordinate);

/// Either may be empty.
struct Halves {
    Polygon front;
    Polygon back;
};

/// A polygon that crosses the plane by no more than `tolerance` stays whole.
Halves split(Polygon polygon, const Plane& plane, float tolerance);

Vec3 centre_of(const Polygon& polygon);
float area_of(const Polygon& polygon);

/// A triangle, as the planes that bound it.
struct Face {
    /// `normal` is of unit length.
    static Face of(const std::array<Vec3, 3>& corners, Vec3 normal);

    bool is_within(float distance, Vec3 point) const;

    Plane plane;
    std::array<Plane, 3> edges;  ///< They face outward.
};

}  // namespace footfall::visibility

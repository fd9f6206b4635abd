#pragma once

// Closed-form tests against one triangle, which is solid from both sides.

#include <optional>

#include "sim/collision/shapes.hpp"
#include "sim/state/level.hpp"

namespace footfall {

struct Triangle {
    Vec3 a, b, c;      ///< Anticlockwise, seen against the normal.
    Vec3 normal;       ///< Never points down, so the file's winding does not matter.
    float offset = 0;  ///< The plane is dot(normal, point) = offset.
    std::uint32_t body = 0;
};

/// One with no area gets a zero normal, and acts as its edges.
Triangle make_triangle(Vec3 a, Vec3 b, Vec3 c, std::uint32_t body = 0);
Triangle triangle_of(const Mesh& mesh, std::size_t index);

constexpr Box bounds_of(const Triangle& triangle) {
    return including(box_around(triangle.a, triangle.b), triangle.c);
}

/// Moving the capsule by `normal * depth` frees it.
struct Contact {
    Vec3 normal;
    float depth = 0;  ///< At least the radius where the triangle cuts the capsule's axis.
    std::uint32_t body = 0;
};

/// Nothing unless the triangle reaches more than `slop` into the capsule.
std::optional<Contact> contact_with(const Triangle& triangle, const Capsule& capsule, float slop);

/// Keeps the deeper of two contacts, and the one already there on a tie.
inline void keep_deepest(std::optional<Contact>& deepest, const std::optional<Contact>& contact) {
    if (contact && (!deepest || contact->depth > deepest->depth)) {
        deepest = contact;
    }
}

/// Where a sphere comes to rest when it is lowered onto a triangle.
struct Perch {
    float height = 0;  ///< Of the sphere's bottom.
    Vec3 normal;       ///< From the point touched to the sphere's centre.
};

/// The perch on the triangle's whole plane, which is at least as high as the true one. These
/// three need a triangle that is not vertical.
inline float plane_perch_height(const Triangle& triangle, Vec2 axis, float radius) {
    const Vec3& n = triangle.normal;
    return (triangle.offset - dot(horizontal(n), axis) + radius * (1 - n.y)) / n.y;
}

/// Whether a point is over or under the triangle, its edges included.
inline bool covers(const Triangle& triangle, Vec2 point) {
    // Two triangles compute their shared edge from the same products, so no point slips between.
    const Vec2 a = horizontal(triangle.a) - point;
    const Vec2 b = horizontal(triangle.b) - point;
    const Vec2 c = horizontal(triangle.c) - point;
    return std::max({cross(a, b), cross(b, c), cross(c, a)}) <= 0;
}

/// The perch on an edge or corner, for a sphere that misses the face.
std::optional<Perch> edge_perch(const Triangle& triangle, Vec2 axis, float radius);

std::optional<Hit> ray_hit(const Triangle& triangle, Vec3 from, Vec3 to);

/// A sphere that starts in contact hits at once, unless it is moving away.
std::optional<Hit> sphere_hit(const Triangle& triangle, Vec3 from, Vec3 to, float radius);

/// Where a point first comes within `radius` of the segment from `a` to `b`, moving toward it.
std::optional<Hit> segment_hit(Vec3 a, Vec3 b, float radius, Vec3 from, Vec3 to);

/// Keeps the earlier of two hits, and the one already there on a tie.
inline void keep_first(std::optional<Hit>& first, const std::optional<Hit>& hit) {
    if (hit && (!first || hit->fraction < first->fraction)) {
        first = hit;
    }
}

}  // namespace footfall

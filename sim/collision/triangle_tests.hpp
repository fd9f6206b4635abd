#pragma once

// The tests that the mover and the feet make of many triangles at a time. There is one set for any
// processor, and one for x86-64 with AVX2. Both do the same operations in the same order, with no
// fused multiply-add, so they give the same bits.

#include <span>

#include "sim/collision/box_list.hpp"
#include "sim/collision/triangle.hpp"

namespace footfall {

/// How a sphere that is lowered along an upright axis meets one triangle.
struct FacePerch {
    /// As `plane_perch_height`; `wall_height` for a wall.
    float height = 0;
    /// 1 if the sphere rests on the face itself, and not on the plane beside it.
    std::uint32_t on_face = 0;
};

/// A triangle whose normal has less than this upward is a wall, which carries nothing.
inline constexpr float wall_limit = 0.05F;
inline constexpr float wall_height = 1e30F;

struct TriangleTests {
    /// A test may write this many results past the last.
    static constexpr std::size_t spill = 8;

    /// As `BoxList::select`.
    std::size_t (*select)(const BoxList& bounds, const Box& box, const Triangle* triangles,
                          const Triangle** found);
    /// Writes one for each triangle.
    void (*perch_on_faces)(std::span<const Triangle* const> triangles, Vec2 axis, float radius,
                           FacePerch* perches);
    std::optional<Perch> (*edge_perch)(const Triangle& triangle, Vec2 axis, float radius);
    std::optional<Contact> (*contact_with)(const Triangle& triangle, const Capsule& capsule,
                                           float slop);
};

const TriangleTests& portable_triangle_tests();
/// Null on a processor without it.
const TriangleTests* avx2_triangle_tests();
const TriangleTests& fastest_triangle_tests();

}  // namespace footfall

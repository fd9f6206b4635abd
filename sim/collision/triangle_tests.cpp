#include "sim/collision/triangle_tests.hpp"

namespace footfall {

const TriangleTests& portable_triangle_tests() {
    static constexpr TriangleTests tests{
        .select = [](const BoxList& bounds, const Box& box, const Triangle* triangles,
                     const Triangle** found) { return bounds.select(box, triangles, found); },
        .perch_on_faces =
            [](std::span<const Triangle* const> triangles, Vec2 axis, float radius,
               FacePerch* perches) {
                for (const Triangle* triangle : triangles) {
                    *perches++ =
                        triangle->normal.y < wall_limit
                            ? FacePerch{wall_height}
                            : FacePerch{
                                  plane_perch_height(*triangle, axis, radius),
                                  covers(*triangle, axis - horizontal(triangle->normal) * radius)};
                }
            },
        .edge_perch = edge_perch,
        .contact_with = contact_with};
    return tests;
}

const TriangleTests& fastest_triangle_tests() {
    const TriangleTests* wide = avx2_triangle_tests();
    return wide != nullptr ? *wide : portable_triangle_tests();
}

}  // namespace footfall

#pragma once

#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btTriangleIndexVertexArray.h>

#include "sim/collision/level_tree.hpp"
#include "sim/collision/wide_tree.hpp"

namespace footfall {

struct LevelTree::Shape {
    /// A node of Bullet's tree has 21 bits for a triangle, so a larger mesh comes in parts.
    static constexpr std::size_t part_triangles = std::size_t{1} << 20U;

    static std::uint32_t index_of(int part, int triangle) {
        return static_cast<std::uint32_t>(part * part_triangles + triangle);
    }

    Mesh mesh;
    Box bounds;
    btTriangleIndexVertexArray parts;              ///< Points into `mesh`.
    std::unique_ptr<btOptimizedBvh> nodes;         ///< Of `tree`.
    std::unique_ptr<btBvhTriangleMeshShape> tree;  ///< Null if there are no triangles.
    WideTree wide;                                 ///< The same, for boxes.
};

inline Box triangle_bounds(const Mesh& mesh, std::uint32_t index) {
    const auto& [a, b, c] = mesh.triangles[index];
    return including(box_around(mesh.vertices[a], mesh.vertices[b]), mesh.vertices[c]);
}

inline btVector3 to_bullet(Vec3 a) {
    return {a.x, a.y, a.z};
}

inline Vec3 from_bullet(const btVector3& a) {
    return {a.x(), a.y(), a.z()};
}

}  // namespace footfall

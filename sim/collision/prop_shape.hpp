#pragma once

#include "sim/state/level.hpp"

namespace footfall::props {

/// A convex polyhedron, or a lone triangle as a flat one.
struct Convex {
    struct Face {
        Vec3 normal;
        std::uint32_t first = 0;  ///< Into `corners`, which go anticlockwise round the normal.
        std::uint32_t count = 0;
    };

    struct Edge {
        std::uint32_t from = 0;
        std::uint32_t to = 0;
        Vec3 left;  ///< The normals of the faces that meet at it.
        Vec3 right;
    };

    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> corners;
    std::vector<Face> faces;
    std::vector<Edge> edges;

    /// `index` may go once round the face.
    Vec3 corner(const Face& face, std::uint32_t index) const {
        return vertices[corners[face.first + (index < face.count ? index : index - face.count)]];
    }
};

/// The points themselves, or if they are too many for a hull, the farthest in each of a spread of
/// directions.
std::vector<Vec3> outermost(const std::vector<Vec3>& points);

/// A box or a hull, about its centre. A flat hull becomes a thin box.
Convex convex_of(const PropSpec& prop);

/// These two reuse the memory that `result` has.
void place(const Convex& shape, Vec3 position, Quat rotation, Convex& result);
/// False if the triangle has no area.
bool make_flat(Vec3 a, Vec3 b, Vec3 c, Convex& result);

}  // namespace footfall::props

namespace footfall {

/// A prop's surface about its centre, for players to collide with and for drawing.
Mesh mesh_of(const PropSpec& prop);

}  // namespace footfall

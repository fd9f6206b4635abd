#include "sim/collision/prop_shape.hpp"

#include <LinearMath/btConvexHullComputer.h>

#include "sim/math/angle.hpp"
#include "sim/state/hull.hpp"

namespace footfall::props {
namespace {

/// Gives normals to faces that have their corners, and finds the edges between them.
void complete(Convex& shape) {
    for (Convex::Face& face : shape.faces) {
        const Vec3 first = shape.corner(face, 0);
        Vec3 area;
        for (std::uint32_t i = 2; i < face.count; ++i) {
            area += cross(shape.corner(face, i - 1) - first, shape.corner(face, i) - first);
        }
        face.normal = normalized(area, upward(1));
        for (std::uint32_t i = 0; i < face.count; ++i) {
            const std::uint32_t from = shape.corners[face.first + i];
            const std::uint32_t to = shape.corners[face.first + (i + 1) % face.count];
            const auto twin = std::ranges::find_if(
                shape.edges, [&](const auto& edge) { return edge.from == to && edge.to == from; });
            if (twin == shape.edges.end()) {
                shape.edges.push_back({from, to, face.normal, face.normal});
            } else {
                twin->right = face.normal;
            }
        }
    }
}

Convex box_of(const Box& box) {
    Convex shape{
        .corners = {0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4, 2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6}};
    for (const float z : {box.min.z, box.max.z}) {
        for (const float y : {box.min.y, box.max.y}) {
            shape.vertices.insert(shape.vertices.end(), {{box.min.x, y, z}, {box.max.x, y, z}});
        }
    }
    for (std::uint32_t face = 0; face < 6; ++face) {
        shape.faces.push_back({.first = 4 * face, .count = 4});
    }
    complete(shape);
    return shape;
}

Convex hull_of(const std::vector<Vec3>& points) {
    const Box bounds = bounds_of(Mesh{.vertices = points});
    const Vec3 size = bounds.max - bounds.min;
    btConvexHullComputer hull;
    // Bullet divides by each of the three sizes, and makes integers of the results.
    if (std::min({size.x, size.y, size.z}) >= 0.001F) {
        hull.compute(&points.front().x, sizeof(Vec3), static_cast<int>(points.size()), 0, 0);
    }
    if (hull.faces.size() < 4) {
        return box_of(grown(bounds, 0.005F));
    }
    Convex shape;
    for (int i = 0; i < hull.vertices.size(); ++i) {
        shape.vertices.push_back(points[hull.original_vertex_index[i]]);
    }
    for (int i = 0; i < hull.faces.size(); ++i) {
        Convex::Face face{.first = static_cast<std::uint32_t>(shape.corners.size())};
        const btConvexHullComputer::Edge* first = &hull.edges[hull.faces[i]];
        for (const auto* edge = first; face.count == 0 || edge != first;
             edge = edge->getNextEdgeOfFace()) {
            shape.corners.push_back(edge->getSourceVertex());
            ++face.count;
        }
        shape.faces.push_back(face);
    }
    complete(shape);
    return shape;
}

Mesh ball_mesh(float radius) {
    constexpr std::uint32_t around = 12;
    constexpr std::uint32_t rings = 7;
    Mesh mesh{.vertices = {upward(-radius), upward(radius)}};
    const auto at = [](std::uint32_t ring, std::uint32_t i) {
        return ring == 0 ? 0 : ring > rings ? 1 : 2 + (ring - 1) * around + i % around;
    };
    for (std::uint32_t ring = 1; ring <= rings; ++ring) {
        for (std::uint32_t i = 0; i < around; ++i) {
            mesh.vertices.push_back(heading(360.0F / around * static_cast<float>(i),
                                            180.0F / (rings + 1) * static_cast<float>(ring) - 90) *
                                    radius);
            mesh.triangles.push_back({at(ring, i), at(ring, i + 1), at(ring + 1, i + 1)});
            mesh.triangles.push_back({at(ring, i + 1), at(ring, i), at(ring - 1, i)});
        }
    }
    return mesh;
}

}  // namespace

std::vector<Vec3> outermost(const std::vector<Vec3>& points) {
    if (points.size() <= max_hull_points) {
        return points;
    }
    // Directions are spread over the points' bounds, so that a long shape keeps its girth.
    const Box bounds = bounds_of(Mesh{.vertices = points});
    const Vec3 size = highest(bounds.max - bounds.min, {0.01F, 0.01F, 0.01F});
    std::vector<Vec3> kept;
    for (std::size_t i = 0; i < max_hull_points; ++i) {
        constexpr float golden_angle = 137.508F;
        const float y = 1 - 2 * static_cast<float>(i) / (max_hull_points - 1);
        const Vec2 around = heading(golden_angle * static_cast<float>(i)) * std::sqrt(1 - y * y);
        const Vec3 way{around.x / size.x, y / size.y, around.z / size.z};
        const Vec3 farthest = std::ranges::max(points, {}, [&](Vec3 at) { return dot(at, way); });
        if (std::ranges::find(kept, farthest) == kept.end()) {
            kept.push_back(farthest);
        }
    }
    // Points in a line or a plane can leave fewer than the four that a hull must have.
    kept.resize(std::max<std::size_t>(kept.size(), 4), Vec3{kept.front()});
    return kept;
}

Convex convex_of(const PropSpec& prop) {
    return prop.shape == PropShape::hull ? hull_of(prop.points)
                                         : box_of({prop.size * -0.5F, prop.size * 0.5F});
}

void place(const Convex& shape, Vec3 position, Quat rotation, Convex& result) {
    const Vec3 x = rotated({1, 0, 0}, rotation);
    const Vec3 y = rotated({0, 1, 0}, rotation);
    const Vec3 z = rotated({0, 0, 1}, rotation);
    const auto turn = [&](Vec3 a) { return x * a.x + y * a.y + z * a.z; };
    result = shape;
    for (Vec3& vertex : result.vertices) {
        vertex = turn(vertex) + position;
    }
    for (Convex::Face& face : result.faces) {
        face.normal = turn(face.normal);
    }
    for (Convex::Edge& edge : result.edges) {
        edge.left = turn(edge.left);
        edge.right = turn(edge.right);
    }
}

bool make_flat(Vec3 a, Vec3 b, Vec3 c, Convex& result) {
    const Vec3 normal = normalized(cross(b - a, c - a));
    result.vertices = {a, b, c};
    result.corners = {0, 1, 2, 0, 2, 1};
    result.faces = {{normal, 0, 3}, {-normal, 3, 3}};
    result.edges.clear();
    for (std::uint32_t from = 0; from < 3; ++from) {
        // An edge's normals sweep a half turn, which takes two arcs to describe.
        const std::uint32_t to = (from + 1) % 3;
        const Vec3 out = normalized(cross(result.vertices[to] - result.vertices[from], normal));
        result.edges.push_back({from, to, normal, out});
        result.edges.push_back({from, to, out, -normal});
    }
    return normal != Vec3{};
}

}  // namespace footfall::props

namespace footfall {

Mesh mesh_of(const PropSpec& prop) {
    if (prop.shape == PropShape::sphere) {
        return props::ball_mesh(prop.size.x / 2);
    }
    const props::Convex shape = props::convex_of(prop);
    Mesh mesh{.vertices = shape.vertices};
    for (const props::Convex::Face& face : shape.faces) {
        const std::uint32_t* corners = &shape.corners[face.first];
        for (std::uint32_t i = 2; i < face.count; ++i) {
            mesh.triangles.push_back({corners[0], corners[i - 1], corners[i]});
        }
    }
    return mesh;
}

}  // namespace footfall

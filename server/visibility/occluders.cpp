#include "server/visibility/occluders.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace footfall::visibility {
namespace {

struct Edge {
    std::pair<std::uint32_t, std::uint32_t> ends;
    std::uint32_t triangle = 0;
};

/// For each vertex, one and the same of all that are at its place.
std::vector<std::uint32_t> welded(const std::vector<Vec3>& vertices) {
    std::vector<std::uint32_t> order(vertices.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::uint32_t i) {
        return std::tie(vertices[i].x, vertices[i].y, vertices[i].z);
    });
    std::vector<std::uint32_t> same(vertices.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        const bool repeats = i > 0 && vertices[order[i]] == vertices[order[i - 1]];
        same[order[i]] = repeats ? same[order[i - 1]] : order[i];
    }
    return same;
}

}  // namespace

std::vector<Triangle> occluders_of(const Level& level,
                                   const std::vector<std::string>& see_through) {
    const Mesh& mesh = level.mesh;
    std::vector<bool> is_opaque{true};
    for (const std::string& name : level.surfaces) {
        is_opaque.push_back(std::ranges::count(see_through, name) == 0);
    }
    std::vector<Triangle> occluders;
    std::vector<Edge> edges;
    const std::vector<std::uint32_t> same = welded(mesh.vertices);
    for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
        const auto& [a, b, c] = mesh.triangles[i];
        for (const auto& [from, to] : {std::pair{a, b}, std::pair{b, c}, std::pair{c, a}}) {
            edges.push_back({std::minmax(same[from], same[to]), i});
        }
        if (is_opaque[mesh.surface_of(i)]) {
            occluders.push_back(triangle_of(mesh, i));
        }
    }
    std::ranges::sort(edges, {}, &Edge::ends);
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const Edge& edge = edges[i];
        const bool is_shared = (i > 0 && edges[i - 1].ends == edge.ends) ||
                               (i + 1 < edges.size() && edges[i + 1].ends == edge.ends);
        if (!is_shared && is_opaque[mesh.surface_of(edge.triangle)]) {
            const Vec3 a = mesh.vertices[edge.ends.first];
            const Vec3 b = mesh.vertices[edge.ends.second];
            const Vec3 rise = triangle_of(mesh, edge.triangle).normal * rim_height;
            occluders.push_back(make_triangle(a - rise, b - rise, b + rise));
            occluders.push_back(make_triangle(a - rise, b + rise, a + rise));
        }
    }
    std::erase_if(occluders, [](const Triangle& triangle) { return triangle.normal == Vec3{}; });
    return occluders;
}

}  // namespace footfall::visibility

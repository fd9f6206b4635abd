#include "tools/importer/weld.hpp"

#include <algorithm>
#include <bit>

#include <xxhash.h>

namespace footfall::importer {
namespace {

/// A triangle this thin, in metres, is a line that rounding has bent: it has no true normal.
constexpr double thinnest = 1e-6;

bool has_area(Place a, Place b, Place c) {
    const double longest = std::max({length(b - a), length(c - b), length(a - c)});
    return length(cross(b - a, c - a)) > thinnest * longest;
}

/// Numbers distinct vertices in the order met. A standard map would take ten times the memory.
class VertexTable {
public:
    VertexTable(std::vector<Vec3>& vertices, std::size_t most)
        : vertices_{vertices}, slots_(std::bit_ceil(2 * most + 1), empty) {}

    std::uint32_t index_of(Vec3 vertex) {
        for (std::size_t at = XXH3_64bits(&vertex, sizeof vertex);; ++at) {
            std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
            if (slot == empty) {
                slot = static_cast<std::uint32_t>(vertices_.size());
                vertices_.push_back(vertex);
            }
            if (vertices_[slot] == vertex) {
                return slot;
            }
        }
    }

private:
    static constexpr std::uint32_t empty = ~0U;

    std::vector<Vec3>& vertices_;
    std::vector<std::uint32_t> slots_;
};

}  // namespace

Mesh weld(const Surface& surface, Place centre, std::span<SolidObject> objects) {
    Mesh mesh;
    mesh.triangles.reserve(surface.triangles.size());
    VertexTable table{mesh.vertices, surface.vertices.size()};
    const bool has_surfaces = std::ranges::any_of(
        surface.patches, [](const Patch& patch) { return patch.finish.surface != 0; });
    auto patch = surface.patches.begin();
    auto object = objects.begin();
    for (std::size_t index = 0; index < surface.triangles.size(); ++index) {
        const Corners& corners = surface.triangles[index];
        while (patch != surface.patches.end() && patch->end <= index) {
            ++patch;
        }
        const auto corner = [&](int i) { return narrowed(surface.vertices[corners[i]] - centre); };
        const Vec3 a = corner(0);
        const Vec3 b = corner(1);
        const Vec3 c = corner(2);
        if (has_area(widened(a), widened(b), widened(c))) {
            mesh.triangles.push_back({table.index_of(a), table.index_of(b), table.index_of(c)});
            if (has_surfaces) {
                const bool in_patch = patch != surface.patches.end() && patch->first <= index;
                mesh.surfaces.push_back(in_patch ? patch->finish.surface : 0);
            }
        }
        if (object != objects.end() && object->end == index + 1) {
            (object++)->end = static_cast<std::uint32_t>(mesh.triangles.size());
        }
    }
    return mesh;
}

}  // namespace footfall::importer

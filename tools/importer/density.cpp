#include "tools/importer/density.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include <fmt/format.h>

#include "tools/lib/io/numbers.hpp"
#include "tools/lib/io/text.hpp"

namespace footfall::importer {
namespace {

/// Larger ones are not counted, which spares a large level a table of all its cubic metres.
constexpr float largest_counted_area = 0.01F;

struct Cell {
    std::uint32_t count = 0;
    std::uint32_t triangle = 0;
};

std::uint64_t cell_at(Vec3 place) {
    const auto index = [](float value) {
        return static_cast<std::uint64_t>(std::floor(value) + 2 * max_coordinate);
    };
    return index(place.x) << 40U | index(place.y) << 20U | index(place.z);
}

std::string object_with(const Level& level, std::uint32_t triangle) {
    if (level.objects.value) {
        const std::vector<SolidObject>& solids = level.objects.value->solids;
        const auto object = std::ranges::upper_bound(solids, triangle, {}, &SolidObject::end);
        if (object != solids.end() && !object->name.empty()) {
            return io::in_quotes(object->name);
        }
    }
    return "the mesh";
}

}  // namespace

void check_density(const Level& level, std::vector<std::string>& warnings) {
    const std::vector<Vec3>& vertices = level.mesh.vertices;
    std::unordered_map<std::uint64_t, Cell> cells;
    Cell densest;
    for (std::uint32_t i = 0; i < level.mesh.triangles.size(); ++i) {
        const auto [a, b, c] = level.mesh.triangles[i];
        if (length(cross(vertices[b] - vertices[a], vertices[c] - vertices[a])) / 2 <=
            largest_counted_area) {
            Cell& cell = cells[cell_at((vertices[a] + vertices[b] + vertices[c]) / 3)];
            cell = {cell.count + 1, i};
            densest = cell.count > densest.count ? cell : densest;
        }
    }
    if (densest.count > most_triangles_in_a_cubic_metre) {
        const Vec3 place = vertices[level.mesh.triangles[densest.triangle][0]];
        warnings.push_back(fmt::format(
            "{} has {} triangles in one cubic metre near ({:.1f}, {:.1f}, {:.1f}), so a player "
            "there is slow to simulate; give it a simpler collision mesh, or add -nocol to its "
            "name",
            object_with(level, densest.triangle), io::with_commas(densest.count),
            level.origin[0] + place.x, level.origin[1] + place.y, level.origin[2] + place.z));
    }
}

}  // namespace footfall::importer

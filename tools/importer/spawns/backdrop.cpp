#include "tools/importer/spawns/backdrop.hpp"

#include <map>

namespace footfall::importer {
namespace {

/// Metres of a ground plane, on each side of the detail, that players may start on.
constexpr float room_around_detail = 16;
/// A triangle is flat if its corners' heights differ by less, in metres.
constexpr float flatness = 0.02F;

Box box_of(const Mesh& mesh, const std::array<std::uint32_t, 3>& corners) {
    return including(box_around(mesh.vertices[corners[0]], mesh.vertices[corners[1]]),
                     mesh.vertices[corners[2]]);
}

float area_from_above(const Mesh& mesh, const std::array<std::uint32_t, 3>& corners) {
    const Vec3 first = mesh.vertices[corners[0]];
    return std::abs(cross(mesh.vertices[corners[1]] - first, mesh.vertices[corners[2]] - first).y) /
           2;
}

double area_from_above(const Box& box) {
    return 1.0 * (box.max.x - box.min.x) * (box.max.z - box.min.z);
}

std::optional<long> flat_height_of(const Box& triangle) {
    return triangle.max.y - triangle.min.y < flatness
               ? std::optional{std::lround(triangle.max.y / flatness)}
               : std::nullopt;
}

/// The area at each height, in units of `flatness`, that has at least half as much as any. A slab
/// has two such heights, and a box round the level has two more.
std::map<long, double> widest_planes(const Mesh& mesh) {
    std::map<long, double> areas;
    double widest = 0;
    for (const auto& corners : mesh.triangles) {
        if (const std::optional<long> height = flat_height_of(box_of(mesh, corners))) {
            widest = std::max(widest, areas[*height] += area_from_above(mesh, corners));
        }
    }
    std::erase_if(areas, [&](const auto& plane) { return plane.second < widest / 2; });
    return areas;
}

/// The corners of all but the planes and the triangles that span half of the level.
std::vector<Vec3> detail_of(const LevelTree& tree, const std::map<long, double>& planes,
                            std::span<const Box> movers) {
    const Mesh& mesh = tree.mesh();
    const Vec3 size = tree.bounds().max - tree.bounds().min;
    std::vector<bool> is_detail(mesh.vertices.size());
    for (const auto& corners : mesh.triangles) {
        const Box box = box_of(mesh, corners);
        const std::optional<long> height = flat_height_of(box);
        if (!(height && planes.contains(*height)) && box.max.x - box.min.x < size.x / 2 &&
            box.max.z - box.min.z < size.z / 2) {
            is_detail[corners[0]] = is_detail[corners[1]] = is_detail[corners[2]] = true;
        }
    }
    std::vector<Vec3> detail;
    for (std::size_t i = 0; i < is_detail.size(); ++i) {
        if (is_detail[i]) {
            detail.push_back(mesh.vertices[i]);
        }
    }
    for (const Box& box : movers) {
        detail.insert(detail.end(), {box.min, box.max});
    }
    return detail;
}

/// Distant scenery is left out: what lies farther beyond the middle three quarters of the detail
/// than those are wide. Counting squares of the map keeps one dense statue from outweighing plain
/// walls.
std::pair<float, float> extent_along(Vec2 axis, std::span<const Vec3> detail) {
    constexpr float side = 2;
    std::map<std::pair<long, long>, std::pair<float, float>> squares;
    for (const Vec3 point : detail) {
        const float along = dot(axis, horizontal(point));
        auto& [least, most] =
            squares
                .try_emplace({std::lround(point.x / side), std::lround(point.z / side)}, along,
                             along)
                .first->second;
        least = std::min(least, along);
        most = std::max(most, along);
    }
    std::vector<float> lows;
    std::vector<float> highs;
    for (const auto& [place, extent] : squares) {
        lows.push_back(extent.first);
        highs.push_back(extent.second);
    }
    std::ranges::sort(lows);
    std::ranges::sort(highs, std::greater{});
    const float low = lows[squares.size() / 8];
    const float high = highs[squares.size() / 8];
    return {*std::ranges::lower_bound(lows, low - (high - low)),
            *std::ranges::lower_bound(highs, high + (high - low), std::greater{})};
}

}  // namespace

std::optional<float> sea_height(const LevelTree& tree, std::span<const Box> movers,
                                const CapsuleTuning& capsule) {
    const Mesh& mesh = tree.mesh();
    const float out_of_reach = 2 * capsule.height;
    // It may be a slab, whose sides lead up to its top.
    float top = tree.bounds().min.y;
    for (const auto& corners : mesh.triangles) {
        const Box box = box_of(mesh, corners);
        top = box.min.y < tree.bounds().min.y + out_of_reach ? std::max(top, box.max.y) : top;
    }
    if (std::ranges::any_of(movers,
                            [&](const Box& box) { return box.min.y < top + out_of_reach; })) {
        return std::nullopt;
    }

    Box rest;
    double area = 0;
    double area_at_top = 0;
    for (const auto& corners : mesh.triangles) {
        const Box box = box_of(mesh, corners);
        if (box.min.y >= top + out_of_reach) {
            rest = including(including(rest, box.min), box.max);
        } else if (box.max.y > top) {
            return std::nullopt;
        } else {
            const double from_above = area_from_above(mesh, corners);
            area += from_above;
            area_at_top += box.min.y >= top - capsule.step_height ? from_above : 0;
        }
    }
    // Seen from above, a plane is all top, and a slab is half.
    const bool bare = area_at_top >= 0.49 * area;
    const Vec3 size = rest.max - rest.min;
    const bool larger = rest.min.y <= rest.max.y && size.x * size.z < 0.75 * area_at_top;
    return bare && larger ? std::optional{top} : std::nullopt;
}

bool GroundPlane::is_among_detail(Vec3 place) const {
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const float along = dot(axes[i], horizontal(place));
        if (along < detail[i].first || along > detail[i].second) {
            return false;
        }
    }
    return true;
}

Box GroundPlane::surroundings() const {
    return grown(
        {{detail[0].first, height, detail[1].first}, {detail[0].second, height, detail[1].second}},
        room_around_detail);
}

std::optional<GroundPlane> find_ground_plane(const LevelTree& tree, std::span<const Box> movers) {
    const std::map<long, double> planes = widest_planes(tree.mesh());
    if (planes.empty() || planes.begin()->second < square(2 * room_around_detail)) {
        return std::nullopt;
    }
    const std::vector<Vec3> detail = detail_of(tree, planes, movers);
    if (detail.empty()) {
        return std::nullopt;
    }
    const auto above =
        planes.upper_bound(std::lround(std::ranges::max(detail, {}, &Vec3::y).y / flatness));
    if (above == planes.begin()) {
        return std::nullopt;
    }
    const auto [height, area] = *std::prev(above);
    GroundPlane plane{.height = static_cast<float>(height) * flatness};
    for (std::size_t i = 0; i < GroundPlane::axes.size(); ++i) {
        plane.detail[i] = extent_along(GroundPlane::axes[i], detail);
        // The first two axes give the box, and most levels go no further.
        if (i == 1 &&
            (area < 2 * area_from_above(plane.surroundings()) ||
             area < 4 * area_from_above(grown(plane.surroundings(), -room_around_detail)))) {
            return std::nullopt;
        }
    }
    return plane;
}

}  // namespace footfall::importer

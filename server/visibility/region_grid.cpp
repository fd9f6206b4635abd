#include "server/visibility/region_grid.hpp"

#include <algorithm>

namespace footfall::visibility {
namespace {

/// Keeps the cells' faces off the round coordinates at which levels have their walls.
constexpr Vec3 grid_shift{0.371F, 0.413F, 0.293F};
/// The least upward part of a floor's normal.
constexpr float least_floor_slope = 0.5F;
/// In square cells. Less is a moulding, or the end of the next cell's floor.
constexpr float least_floor_area = 0.12F;

/// Largest first, which also makes a small tree.
void keep_largest(std::vector<Occluder>& occluders) {
    std::ranges::stable_sort(occluders, std::greater{},
                             [](const Occluder& occluder) { return area_of(occluder.part); });
    occluders.resize(std::min(occluders.size(), max_occluders_in_a_cell));
}

}  // namespace

Cell cell_at(Vec3 point) {
    const auto whole = [](float x) {
        return static_cast<std::int32_t>(std::floor(std::clamp(x, -1.0F, 1e6F)));
    };
    return {whole(point.x), whole(point.y), whole(point.z)};
}

RegionGrid::RegionGrid(std::span<const Triangle> triangles, const Box& bounds, float cell_size)
    : cell_size_{cell_size},
      origin_{bounds.min - grid_shift * cell_size},
      size_{cell_at(point_at(bounds.max) + Vec3{1, 1, 1})} {
    Bins bins(static_cast<std::size_t>(size_[0]) * size_[1] * size_[2]);
    for (const Triangle& triangle : triangles) {
        const std::array corners{point_at(triangle.a), point_at(triangle.b), point_at(triangle.c)};
        distribute({Face::of(corners, triangle.normal), {corners.begin(), corners.end()}}, {}, 0,
                   bins);
    }
    for (Cell cell{}; cell[0] < size_[0]; ++cell[0]) {
        for (cell[2] = 0; cell[2] < size_[2]; ++cell[2]) {
            for (cell[1] = 0; cell[1] < size_[1]; ++cell[1]) {
                add_cell(cell, std::move(bins[index_of(cell)]));
            }
        }
    }
}

/// Slices an occluder along one axis, and each slice along the next.
void RegionGrid::distribute(const Occluder& occluder, Cell cell, std::size_t axis,
                            Bins& bins) const {
    if (axis == cell.size()) {
        if (contains(cell) && area_of(occluder.part) > 0) {
            std::vector<Occluder>& bin = bins[index_of(cell)];
            bin.push_back(occluder);
            if (bin.size() == 2 * max_occluders_in_a_cell) {
                keep_largest(bin);
            }
        }
        return;
    }
    cell[axis] = size_[axis];
    for (const Vec3 corner : occluder.part) {
        cell[axis] = std::min(cell[axis], cell_at(corner)[axis]);
    }
    for (Polygon rest = occluder.part; !rest.empty(); ++cell[axis]) {
        Halves halves =
            split(std::move(rest), axis_plane(axis, static_cast<float>(cell[axis] + 1)), 0);
        if (!halves.back.empty()) {
            distribute({occluder.face, std::move(halves.back)}, cell, axis + 1, bins);
        }
        rest = std::move(halves.front);
    }
}

void RegionGrid::add_cell(const Cell& cell, std::vector<Occluder> occluders) {
    const auto first = static_cast<RegionId>(cells_.size());
    first_regions_.push_back(first);
    partition_indices_.push_back(
        occluders.empty() ? 0 : static_cast<std::uint32_t>(partitions_.size()));
    if (!occluders.empty()) {
        keep_largest(occluders);
        partitions_.emplace_back(corner_of(cell), occluders);
    }
    cells_.insert(cells_.end(), partition(cell).region_count(), cell);
    std::vector<float> floor_areas(partition(cell).region_count());
    for (const Occluder& occluder : occluders) {
        if (const Vec3 normal = occluder.face.plane.normal; normal.y >= least_floor_slope) {
            const Vec3 above = centre_of(occluder.part) + normal * widest_crack;
            floor_areas[partition(cell).region_at(above)] += area_of(occluder.part);
        }
    }
    for (std::uint32_t region = 0; region < floor_areas.size(); ++region) {
        if (floor_areas[region] >= least_floor_area) {
            floors_.push_back(first + region);
        }
    }
}

bool RegionGrid::contains(const Cell& cell) const {
    return cell[0] >= 0 && cell[1] >= 0 && cell[2] >= 0 && cell[0] < size_[0] &&
           cell[1] < size_[1] && cell[2] < size_[2];
}

std::optional<RegionId> RegionGrid::region_at(Vec3 point) const {
    const Cell cell = cell_at(point);
    if (!contains(cell)) {
        return std::nullopt;
    }
    return first_region(cell) + partition(cell).region_at(point);
}

}  // namespace footfall::visibility

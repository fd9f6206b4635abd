#pragma once

#include <optional>
#include <span>

#include "server/visibility/cell_partition.hpp"
#include "sim/collision/triangle.hpp"

namespace footfall::visibility {

using Cell = std::array<std::int32_t, 3>;
using RegionId = std::uint32_t;

/// A cell keeps its largest occluders, and the rest of it is open to sight.
inline constexpr std::size_t max_occluders_in_a_cell = 128;

/// A level in cubic cells, each divided into the regions that its walls separate. A *point* here is
/// measured in cells, from the grid's corner.
class RegionGrid {
public:
    RegionGrid(std::span<const Triangle> triangles, const Box& bounds, float cell_size);

    float cell_size() const { return cell_size_; }
    const Cell& size() const { return size_; }
    std::size_t cell_count() const { return first_regions_.size(); }
    std::size_t region_count() const { return cells_.size(); }

    Vec3 point_at(Vec3 position) const { return (position - origin_) / cell_size_; }
    Vec3 position_at(Vec3 point) const { return origin_ + point * cell_size_; }
    /// Nothing outside the grid.
    std::optional<RegionId> region_at(Vec3 point) const;
    const Cell& cell_of(RegionId region) const { return cells_[region]; }

    bool contains(const Cell& cell) const;
    std::size_t index_of(const Cell& cell) const {
        return (static_cast<std::size_t>(cell[0]) * size_[2] + cell[2]) * size_[1] + cell[1];
    }
    /// A cell's regions are numbered on from here, in its partition's order.
    RegionId first_region(const Cell& cell) const { return first_regions_[index_of(cell)]; }
    const CellPartition& partition(const Cell& cell) const {
        return partitions_[partition_indices_[index_of(cell)]];
    }

    /// The regions that lie on something to stand on.
    std::span<const RegionId> floors() const { return floors_; }

private:
    using Bins = std::vector<std::vector<Occluder>>;

    void distribute(const Occluder& occluder, Cell cell, std::size_t axis, Bins& bins) const;
    void add_cell(const Cell& cell, std::vector<Occluder> occluders);

    float cell_size_;
    Vec3 origin_;
    Cell size_{};
    std::vector<CellPartition> partitions_{1};  ///< The first is that of every empty cell.
    std::vector<std::uint32_t> partition_indices_;
    std::vector<RegionId> first_regions_;
    std::vector<Cell> cells_;  ///< By region.
    std::vector<RegionId> floors_;
};

Cell cell_at(Vec3 point);

inline Vec3 corner_of(const Cell& cell) {
    return {static_cast<float>(cell[0]), static_cast<float>(cell[1]), static_cast<float>(cell[2])};
}

}  // namespace footfall::visibility

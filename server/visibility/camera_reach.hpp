#pragma once

#include "server/visibility/interval.hpp"
#include "server/visibility/region_grid.hpp"

namespace footfall::visibility {

/// Measures how far a camera must go from a player, through walls or not, to get into a set of
/// regions. It never says too much. All lengths are in cells.
class CameraReach {
public:
    /// `body` is the heights that a player takes up, from the point by which its cell is found.
    CameraReach(const RegionGrid& grid, Interval body, float farthest);

    void aim_at(std::span<const RegionId> regions);

    /// Infinite beyond `farthest`.
    float distance_from(const Cell& cell) const;

private:
    struct Offset {
        std::int32_t x = 0;
        std::int32_t z = 0;
        float gap_squared = 0;
    };

    std::size_t column_at(std::int32_t x, std::int32_t z) const {
        return static_cast<std::size_t>(x + margin_) * (grid_.size()[2] + 2 * margin_) + z +
               margin_;
    }

    const RegionGrid& grid_;
    Interval body_;
    float farthest_;
    std::int32_t margin_;
    std::vector<Offset> offsets_;    ///< Nearest first.
    std::vector<Interval> columns_;  ///< The heights of the regions in each column of cells.
    Extent bounds_;                  ///< Of all of the regions.
};

}  // namespace footfall::visibility

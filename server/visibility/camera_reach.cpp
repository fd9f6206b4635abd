#include "server/visibility/camera_reach.hpp"

#include <limits>

namespace footfall::visibility {
namespace {

float gap_between(Interval a, Interval b) {
    return std::max({0.0F, a.low - b.high, b.low - a.high});
}

Extent extent_of(const Cell& cell) {
    return extent_between(corner_of(cell), corner_of(cell) + Vec3{1, 1, 1});
}

}  // namespace

CameraReach::CameraReach(const RegionGrid& grid, Interval body, float farthest)
    : grid_{grid},
      body_{body},
      farthest_{farthest},
      margin_{static_cast<std::int32_t>(farthest) + 1},
      columns_(column_at(grid.size()[0] + margin_, -margin_)) {
    const auto gap = [](std::int32_t cells) {
        return static_cast<float>(std::max(std::abs(cells) - 1, 0));
    };
    for (std::int32_t x = -margin_; x <= margin_; ++x) {
        for (std::int32_t z = -margin_; z <= margin_; ++z) {
            offsets_.push_back({x, z, square(gap(x)) + square(gap(z))});
        }
    }
    std::ranges::stable_sort(offsets_, {}, &Offset::gap_squared);
}

void CameraReach::aim_at(std::span<const RegionId> regions) {
    std::ranges::fill(columns_, Interval{});
    bounds_ = {};
    for (const RegionId region : regions) {
        const Cell& cell = grid_.cell_of(region);
        const Extent extent = extent_of(cell);
        Interval& heights = columns_[column_at(cell[0], cell[2])];
        heights = hull(heights, extent[1]);
        bounds_ = hull(bounds_, extent);
    }
}

float CameraReach::distance_from(const Cell& cell) const {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    Extent body = extent_of(cell);
    body[1] = body[1] + body_;
    float bound = 0;
    for (std::size_t axis = 0; axis < body.size(); ++axis) {
        bound += square(gap_between(body[axis], bounds_[axis]));
    }
    float least = square(farthest_);
    for (auto offset = offsets_.begin();
         offset != offsets_.end() && std::max(offset->gap_squared, bound) < least; ++offset) {
        const Interval heights = columns_[column_at(cell[0] + offset->x, cell[2] + offset->z)];
        if (!heights.empty()) {
            least = std::min(least, offset->gap_squared + square(gap_between(body[1], heights)));
        }
    }
    return least < square(farthest_) ? std::sqrt(least) : infinity;
}

}  // namespace footfall::visibility

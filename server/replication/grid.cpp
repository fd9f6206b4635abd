#include "server/replication/grid.hpp"

#include <numeric>

namespace footfall::server {

Grid::Grid(std::size_t expected) {
    added_.reserve(expected);
    points_.reserve(expected);
    starts_.reserve(max_side * max_side + 1);
}

void Grid::build(float reach) {
    points_.resize(added_.size());
    if (added_.empty()) {
        return;
    }
    corner_ = added_[0].place;
    Vec3 far_corner = corner_;
    for (const Point& point : added_) {
        corner_ = {std::min(corner_.x, point.place.x), 0, std::min(corner_.z, point.place.z)};
        far_corner = {std::max(far_corner.x, point.place.x), 0,
                      std::max(far_corner.z, point.place.z)};
    }
    // Cells of half the reach make a search look at twice as much ground as it needs.
    const float extent = std::max(far_corner.x - corner_.x, far_corner.z - corner_.z);
    reach_ = reach;
    cells_per_metre_ = 1 / std::max(reach / 2, extent / max_side);
    side_ = std::min(static_cast<std::size_t>(extent * cells_per_metre_) + 1, max_side);

    const auto cell_of = [&](const Point& point) {
        return row_of(point.place.z) * side_ + column_of(point.place.x);
    };
    starts_.assign(side_ * side_ + 1, 0);
    for (const Point& point : added_) {
        ++starts_[cell_of(point)];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const Point& point : added_) {
        points_[--starts_[cell_of(point)]] = point;
    }
}

}  // namespace footfall::server

#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "sim/math/vec.hpp"

namespace footfall::server {

/// Finds the slots whose places are near a point. It is built anew for each snapshot, by sorting
/// the places into square cells on the ground.
class Grid {
public:
    explicit Grid(std::size_t expected = 0);

    void clear() { added_.clear(); }
    void add(std::size_t slot, Vec3 place) {
        added_.push_back({place, static_cast<std::uint32_t>(slot)});
    }
    /// Call after the last `add`. Searches will go `reach` metres from their centre.
    void build(float reach);

    /// Calls `visit` with the slot and the squared distance of all that is within reach, and of
    /// some that is not.
    template <class Visit>
    void search(Vec3 centre, Visit visit) const {
        if (points_.empty()) {
            return;
        }
        const std::size_t first_column = column_of(centre.x - reach_);
        const std::size_t end_column = column_of(centre.x + reach_) + 1;
        const std::size_t last_row = row_of(centre.z + reach_);
        for (std::size_t row = row_of(centre.z - reach_); row <= last_row; ++row) {
            const Point* end = points_.data() + starts_[row * side_ + end_column];
            for (const Point* point = points_.data() + starts_[row * side_ + first_column];
                 point != end; ++point) {
                visit(std::size_t{point->slot}, length_squared(point->place - centre));
            }
        }
    }

private:
    static constexpr std::size_t max_side = 64;

    struct Point {
        Vec3 place;
        std::uint32_t slot = 0;
    };

    std::size_t cell_at(float metres) const {
        return static_cast<std::size_t>(
            std::clamp(metres * cells_per_metre_, 0.0F, static_cast<float>(side_ - 1)));
    }
    std::size_t column_of(float x) const { return cell_at(x - corner_.x); }
    std::size_t row_of(float z) const { return cell_at(z - corner_.z); }

    std::vector<Point> added_;
    std::vector<Point> points_;          ///< By cell, and the cells by row.
    std::vector<std::uint32_t> starts_;  ///< Of each cell among those, with their count last.
    Vec3 corner_;
    float reach_ = 0;
    float cells_per_metre_ = 0;
    std::size_t side_ = 1;  ///< In cells.
};

}  // namespace footfall::server

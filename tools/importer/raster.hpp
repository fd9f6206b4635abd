#pragma once

#include <cmath>

#include "tools/importer/place.hpp"

namespace footfall::importer {

/// Calls `visit(column, row, height)` at each point with whole x and z, within the given ranges,
/// that the triangle covers as seen from above.
void for_each_grid_point(const std::array<importer::Place, 3>& corners, int columns, int rows,
                         const auto& visit) {
    const auto& [a, b, c] = corners;
    const importer::Place normal = cross(b - a, c - a);
    if (normal.y == 0) {
        return;
    }
    const auto first = [](double at, int count) {
        return static_cast<int>(std::clamp<double>(std::ceil(at), 0, count));
    };
    const auto [low, high] = std::minmax({a.y, b.y, c.y});
    const int end_row = first(std::max({a.z, b.z, c.z}), rows);
    for (int row = first(std::min({a.z, b.z, c.z}), rows); row < end_row; ++row) {
        double left = HUGE_VAL;
        double right = -HUGE_VAL;
        for (auto [from, to] : {std::pair{a, b}, {b, c}, {c, a}}) {
            // Both triangles at an edge must work out the same crossing, or they leave a gap.
            if (from.z > to.z) {
                std::swap(from, to);
            }
            if (from.z <= row && row < to.z) {
                const double x = from.x + (to.x - from.x) * (row - from.z) / (to.z - from.z);
                left = std::min(left, x);
                right = std::max(right, x);
            }
        }
        const int end_column = first(right, columns);
        for (int column = first(left, columns); column < end_column; ++column) {
            const double drop = (normal.x * (column - a.x) + normal.z * (row - a.z)) / normal.y;
            visit(column, row, static_cast<float>(std::clamp(a.y - drop, low, high)));
        }
    }
}

}  // namespace footfall::importer

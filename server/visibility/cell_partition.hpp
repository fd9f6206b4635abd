#pragma once

#include <cstdint>

#include "server/visibility/polygon.hpp"

namespace footfall::visibility {

/// In cells. A gap that is narrower than this is a flaw in the mesh, and counts as closed.
inline constexpr float widest_crack = 1.0F / 200;

/// The part of a triangle that is in one cell.
struct Occluder {
    Face face;  ///< Its normal never points down.
    Polygon part;
};

/// Divides one cell of the grid into regions: two points are in the same region unless the
/// occluders leave no way from one to the other inside the cell. It is a BSP tree whose leaves are
/// joined wherever the plane between them is not all covered, so triangles need share no edges,
/// and may cut through one another.
class CellPartition {
public:
    /// Of a cell with nothing in it.
    CellPartition() = default;
    /// The cell is the unit cube from `corner`.
    CellPartition(Vec3 corner, std::vector<Occluder> occluders);

    std::uint32_t region_count() const { return region_count_; }
    std::uint32_t region_at(Vec3 point) const;

    /// Cuts a polygon up, and calls `visit(region, piece)` for each piece.
    void for_each_piece(Polygon polygon, const auto& visit) const {
        for_each_piece(root_, std::move(polygon), visit);
    }

    /// Whether a piece has a point that is clear of every occluder. One that has none is a crack,
    /// or only seems open because of rounding.
    bool is_open(const Polygon& piece) const;

private:
    class Builder;

    /// A node's index, or the complement of a leaf's region.
    using Branch = std::int32_t;

    struct Node {
        Plane plane;
        Branch front = 0;
        Branch back = 0;
    };

    void for_each_piece(Branch branch, Polygon polygon, const auto& visit) const {
        if (polygon.empty()) {
            return;
        }
        if (branch >= 0) {
            const Node& node = nodes_[branch];
            Halves halves = split(std::move(polygon), node.plane, 0);
            for_each_piece(node.front, std::move(halves.front), visit);
            for_each_piece(node.back, std::move(halves.back), visit);
        } else {
            visit(static_cast<std::uint32_t>(~branch), std::move(polygon));
        }
    }

    std::vector<Face> faces_;
    std::vector<Node> nodes_;
    Branch root_ = ~0;
    std::uint32_t region_count_ = 1;
};

}  // namespace footfall::visibility

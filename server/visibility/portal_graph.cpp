#include "server/visibility/portal_graph.hpp"

namespace footfall::visibility {
namespace {

Polygon face_of(Cell cell, std::size_t axis, std::int8_t sign) {
    cell[axis] += sign > 0 ? 1 : 0;
    const Vec3 corner = corner_of(cell);
    const Vec3 u = axis_plane((axis + 1) % 3, 0).normal;
    const Vec3 v = axis_plane((axis + 2) % 3, 0).normal;
    return {corner, corner + u, corner + u + v, corner + v};
}

void add_opening(std::vector<Portal>& portals, const Portal& way, const Polygon& opening) {
    auto portal = std::ranges::find(portals, way.to, &Portal::to);
    if (portal == portals.end()) {
        portal = portals.insert(portal, way);
    }
    // The cracks that were left out at its edges are open too.
    const Vec3 margin{widest_crack, widest_crack, widest_crack};
    for (const Vec3 corner : opening) {
        portal->bounds = hull(portal->bounds, extent_between(corner - margin, corner + margin));
    }
}

/// `portals` is by the cell's own numbers for its regions.
void find_portals(const RegionGrid& grid, const Cell& cell, std::uint8_t axis, std::int8_t sign,
                  std::vector<std::vector<Portal>>& portals) {
    Cell next = cell;
    next[axis] += sign;
    if (!grid.contains(next)) {
        return;
    }
    const CellPartition& ours = grid.partition(cell);
    const CellPartition& theirs = grid.partition(next);
    ours.for_each_piece(face_of(cell, axis, sign), [&](std::uint32_t here, Polygon piece) {
        theirs.for_each_piece(std::move(piece), [&](std::uint32_t there, const Polygon& opening) {
            const RegionId to = grid.first_region(next) + there;
            if (ours.is_open(opening) && theirs.is_open(opening)) {
                add_opening(portals[here], {.to = to, .axis = axis, .sign = sign}, opening);
            }
        });
    });
}

}  // namespace

PortalGraph::PortalGraph(const RegionGrid& grid) {
    portals_.reserve(6 * grid.region_count());
    std::vector<std::vector<Portal>> by_region;
    while (starts_.size() <= grid.region_count()) {
        const Cell& cell = grid.cell_of(static_cast<RegionId>(starts_.size() - 1));
        by_region.resize(grid.partition(cell).region_count());
        for (std::uint8_t axis = 0; axis < 3; ++axis) {
            find_portals(grid, cell, axis, -1, by_region);
            find_portals(grid, cell, axis, 1, by_region);
        }
        for (std::vector<Portal>& portals : by_region) {
            portals_.insert(portals_.end(), portals.begin(), portals.end());
            starts_.push_back(static_cast<std::uint32_t>(portals_.size()));
            portals.clear();
        }
    }
}

}  // namespace footfall::visibility

#include "nav/navmesh.hpp"

#include <algorithm>

#include "nav/tiles.hpp"

namespace footfall::nav {
namespace {

Polygon polygon_of(const Tiles& tiles, const dtMeshTile& tile, const dtPoly& poly) {
    Polygon polygon;
    for (int i = 0; i < poly.vertCount; ++i) {
        polygon.corners.push_back(point_at(&tile.verts[3 * poly.verts[i]]));
    }
    const std::vector<Vec3>& corners = polygon.corners;
    for (std::size_t i = 2; i < corners.size(); ++i) {
        polygon.area += std::fabs(cross(horizontal(corners[i - 1] - corners[0]),
                                        horizontal(corners[i] - corners[0]))) /
                        2;
    }
    for (unsigned i = poly.firstLink; i != DT_NULL_LINK; i = tile.links[i].next) {
        if (tile.links[i].edge < poly.vertCount) {
            polygon.neighbours.push_back(tiles.id_of(tile.links[i].ref));
        }
    }
    return polygon;
}

}  // namespace

NavMesh::NavMesh(std::unique_ptr<const Tiles> tiles, std::vector<Link> links)
    : tiles_{std::move(tiles)}, links_{std::move(links)} {
    for (std::size_t i = 0; i < tiles_->first_polygons.size(); ++i) {
        const dtMeshTile& tile = *tiles_->mesh.getTile(static_cast<int>(i));
        for (const dtPoly& poly : std::span{tile.polys, tile.polys + tile.header->offMeshBase}) {
            polygons_.push_back(polygon_of(*tiles_, tile, poly));
        }
    }
}

NavMesh::~NavMesh() = default;

std::vector<Vec3> NavMesh::surface_of(PolygonId polygon) const {
    const auto first = std::ranges::upper_bound(tiles_->first_polygons, polygon) - 1;
    const dtMeshTile& tile =
        *tiles_->mesh.getTile(static_cast<int>(first - tiles_->first_polygons.begin()));
    const dtPolyDetail& detail = tile.detailMeshes[polygon - *first];
    const std::vector<Vec3>& corners = polygons_[polygon].corners;
    std::vector<Vec3> points;
    for (std::size_t triangle = 0; triangle < detail.triCount; ++triangle) {
        for (const std::size_t i :
             std::span{&tile.detailTris[4 * (detail.triBase + triangle)], 3}) {
            points.push_back(
                i < corners.size()
                    ? corners[i]
                    : point_at(&tile.detailVerts[3 * (detail.vertBase + i - corners.size())]));
        }
    }
    return points;
}

bool NavMesh::covers_level() const {
    return tiles_->covers_level;
}

std::vector<bool> NavMesh::reached_from(std::span<const Vec3> points) const {
    std::vector<bool> reached(polygons_.size());
    std::vector<PolygonId> open;
    const auto reach = [&](PolygonId polygon) {
        if (!reached[polygon]) {
            reached[polygon] = true;
            open.push_back(polygon);
        }
    };
    const Search search{*tiles_, 4};
    for (const Vec3 point : points) {
        if (const std::optional<Spot> spot = search.nearest(point, standing_reach)) {
            reach(tiles_->id_of(spot->polygon));
        }
    }
    while (!open.empty()) {
        const PolygonId polygon = open.back();
        open.pop_back();
        std::ranges::for_each(polygons_[polygon].neighbours, reach);
        for (auto link = std::ranges::lower_bound(links_, polygon, {}, &Link::from_polygon);
             link != links_.end() && link->from_polygon == polygon; ++link) {
            reach(link->to_polygon);
        }
    }
    return reached;
}

}  // namespace footfall::nav

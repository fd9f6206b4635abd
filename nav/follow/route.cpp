#include "nav/follow/route.hpp"

#include <algorithm>
#include <new>

namespace footfall::nav {
namespace {

/// A corner this near has been turned.
constexpr float corner_reach = 0.15F;

/// A link costs more than its length, so that a bot walks where that is not much farther.
dtQueryFilter filter_for(const Player& player) {
    struct Need {
        LinkKind kind;
        State state;
        float cost;
    };
    dtQueryFilter filter;
    std::uint16_t forbidden =
        is_forbidden(player, State::jump) || is_forbidden(player, State::ledge_hang)
            ? flag_of(LinkKind::mantle)
            : 0;
    for (const auto& [kind, state, cost] : {Need{LinkKind::drop, State::fall, 1.5F},
                                            {LinkKind::jump, State::jump, 2.5F},
                                            {LinkKind::mantle, State::mantle, 4},
                                            {LinkKind::ladder, State::ladder, 3}}) {
        filter.setAreaCost(area_of(kind), cost);
        if (is_forbidden(player, state)) {
            forbidden |= flag_of(kind);
        }
    }
    filter.setExcludeFlags(forbidden);
    return filter;
}

struct Corners {
    static constexpr int most = 4;
    std::array<Vec3, most> places{};
    std::array<std::uint8_t, most> flags{};
    std::array<dtPolyRef, most> polygons{};
    int count = 0;
};

/// They stop at the first link.
Corners corners_of(dtPathCorridor& corridor, Search& search) {
    Corners corners;
    corners.count =
        corridor.findCorners(xyz(corners.places[0]), corners.flags.data(), corners.polygons.data(),
                             Corners::most, &search.query, &search.ground);
    return corners;
}

}  // namespace

Route::Route(std::shared_ptr<Pathfinder> pathfinder)
    : pathfinder_{std::move(pathfinder)}, search_{pathfinder_->search} {
    // Detour wants room to spare, as a player who steps aside lengthens the route.
    if (!corridor_.init(max_route_polygons + 32)) {
        throw std::bad_alloc{};
    }
}

dtQueryFilter Route::shunning(dtQueryFilter filter) const {
    std::uint16_t flags = 0;
    search_.tiles.mesh.getPolyFlags(shunned_, &flags);
    filter.setIncludeFlags(tag_bits & ~flags);
    return filter;
}

Route::Path Route::find_path(const Spot& from, const Spot& to, const dtQueryFilter& filter) const {
    Path path;
    const dtStatus status =
        search_.query.findPath(from.polygon, to.polygon, xyz(from.position), xyz(to.position),
                               &filter, path.polygons.data(), &path.count, max_route_polygons);
    path.arrives = !dtStatusDetail(status, DT_PARTIAL_RESULT);
    path.is_dead_end = !path.arrives && !dtStatusDetail(status, DT_OUT_OF_NODES);
    while (path.count > 1 && search_.tiles.mesh.getOffMeshConnectionByRef(
                                 path.polygons.at(path.count - 1)) != nullptr) {
        --path.count;
    }
    return path;
}

Spot Route::end_of(const Path& path, Vec3 near) const {
    Spot end{path.polygons.at(path.count - 1)};
    search_.query.closestPointOnPoly(end.polygon, xyz(near), xyz(end.position), nullptr);
    return end;
}

/// A destination may be in the air, as a jumping foe is, or in a wall.
Spot Route::goal_for(Vec3 destination, const Spot& start) const {
    for (const auto& [depth, reach] : {std::pair{0.0F, Vec3{0.7F, 0.25F, 0.7F}},
                                       {0.0F, {0.7F, 0.7F, 0.7F}},
                                       {1.5F, {0.7F, 1.5F, 0.7F}},
                                       {0.0F, {4, 8, 4}},
                                       {0.0F, {32, 64, 32}}}) {
        if (const auto spot = search_.nearest(destination - upward(depth), reach)) {
            return *spot;
        }
    }
    return start;
}

void Route::plan(const Player& self, Vec3 from, Vec3 destination) {
    const std::optional<Spot> start = search_.nearest(from, standing_reach * 1.5F);
    is_planned_ = start.has_value();
    if (!start) {
        return;
    }
    const Spot goal = goal_for(destination, *start);
    const dtQueryFilter filter = filter_for(self);
    Path path = find_path(*start, goal, shunning(filter));
    if (!path.arrives && shunned_ != 0) {
        shunned_ = 0;
        path = find_path(*start, goal, filter);
    }
    is_complete_ = path.arrives;
    if (path.is_dead_end && find_path(end_of(path, destination), *start, filter).is_dead_end) {
        path = find_path(*start, goal, search_.ground);
    }
    const Spot end = end_of(path, goal.position);
    corridor_.reset(start->polygon, xyz(start->position));
    corridor_.setCorridor(xyz(end.position), path.polygons.data(), path.count);
    straighten();
}

void Route::move_to(Vec3 feet) {
    corridor_.movePosition(xyz(feet), &search_.query, &search_.ground);
}

bool Route::is_astray(Vec3 feet) const {
    const float off = length(point_at(corridor_.getPos()) - feet);
    return off > 1 || (off > 0.35F && search_.nearest(feet, Vec3{1, 1, 1} * (off / 2)));
}

Waypoint Route::next() {
    const auto [corners, flags, polygons, count] = corners_of(corridor_, search_);
    const Vec3 here = point_at(corridor_.getPos());
    if (count == 0) {
        return {.position = here, .is_end = true};
    }
    const int i = count > 1 && length(horizontal(corners[0] - here)) < corner_reach ? 1 : 0;
    Waypoint next{.position = corners.at(i), .is_end = (flags.at(i) & DT_STRAIGHTPATH_END) != 0};
    if (const dtOffMeshConnection* connection =
            search_.tiles.mesh.getOffMeshConnectionByRef(polygons.at(i))) {
        next.link = &pathfinder_->mesh->links()[connection->userId];
        next.link_polygon = polygons.at(i);
        next.onward = normalized(horizontal(next.link->to - next.link->from));
    } else if (i + 1 < count) {
        next.onward = normalized(horizontal(corners.at(i + 1) - corners.at(i)));
    }
    return next;
}

void Route::straighten() {
    const auto [corners, flags, polygons, count] = corners_of(corridor_, search_);
    const dtQueryFilter filter = shunning(search_.ground);
    for (int i = 1; i < count; ++i) {
        const float distance = length(horizontal(corners.at(i) - point_at(corridor_.getPos())));
        corridor_.optimizePathVisibility(xyz(corners.at(i)), distance, &search_.query, &filter);
    }
}

bool Route::is_clear(Vec2 way) const {
    const Spot here{corridor_.getFirstPoly(), point_at(corridor_.getPos())};
    return search_.clear_share(here, here.position + with_height(way, 0)) == 1;
}

Vec2 Route::slide(Vec2 way) const {
    const Vec3 here = point_at(corridor_.getPos());
    Vec3 end = here;
    std::array<dtPolyRef, 16> visited{};
    int count = 0;
    search_.query.moveAlongSurface(corridor_.getFirstPoly(), xyz(here),
                                   xyz(here + with_height(way, 0)), &search_.ground, xyz(end),
                                   visited.data(), &count, visited.size());
    return horizontal(end - here);
}

dtPolyRef Route::polygon_ahead() const {
    return corridor_.getPathCount() > 1 ? corridor_.getPath()[1] : 0;
}

}  // namespace footfall::nav

#pragma once

#include <recastnavigation/DetourPathCorridor.h>

#include "nav/navmesh.hpp"
#include "nav/tiles.hpp"

namespace footfall::nav {

/// Polygons that one search looks at, and that one route holds. A longer way is planned in parts.
inline constexpr int max_search_polygons = 16384;
inline constexpr int max_route_polygons = 512;

/// A mesh, and the working space to find paths on it.
struct Pathfinder {
    explicit Pathfinder(std::shared_ptr<const NavMesh> searched)
        : mesh{std::move(searched)}, search{mesh->tiles(), max_search_polygons} {}

    std::shared_ptr<const NavMesh> mesh;
    Search search;
};

/// Where a route next turns, ends or leaves the ground.
struct Waypoint {
    Vec3 position;
    Vec2 onward;                 ///< The direction after it, or zero at the end.
    const Link* link = nullptr;  ///< That starts there.
    dtPolyRef link_polygon = 0;
    bool is_end = false;
};

/// The polygons between a player and its destination, kept up as it moves.
class Route {
public:
    explicit Route(std::shared_ptr<Pathfinder> pathfinder);

    /// To the destination, or else as near it as the player can get and still come back. It takes
    /// no move that the player is forbidden. It is empty if the player is far from the mesh.
    void plan(const Player& self, Vec3 from, Vec3 destination);
    void clear() { is_planned_ = false; }

    bool is_planned() const { return is_planned_; }
    bool is_complete() const { return is_complete_; }
    int polygon_count() const { return corridor_.getPathCount(); }

    /// Follows the player along the mesh.
    void move_to(Vec3 feet);
    /// Whether the player has come off the route, as by a fall or a blow.
    bool is_astray(Vec3 feet) const;
    Waypoint next();
    /// Cuts out the detours that a search over large polygons leaves.
    void straighten();

    /// Whether this straight way from the player stays on the mesh.
    bool is_clear(Vec2 way) const;
    /// What is left of a short way from the player, if it slides along the mesh's edges.
    Vec2 slide(Vec2 way) const;

    /// 0 if the route ends in the player's own polygon.
    dtPolyRef polygon_ahead() const;
    /// Later plans go round this polygon or link, if they can. 0 is none.
    void shun(dtPolyRef polygon) { shunned_ = polygon; }

private:
    struct Path {
        std::array<dtPolyRef, max_route_polygons> polygons{};
        int count = 0;
        bool arrives = false;
        bool is_dead_end = false;  ///< The search saw everything that can be reached.
    };

    Path find_path(const Spot& from, const Spot& to, const dtQueryFilter& filter) const;
    Spot end_of(const Path& path, Vec3 near) const;
    Spot goal_for(Vec3 destination, const Spot& start) const;
    dtQueryFilter shunning(dtQueryFilter filter) const;

    std::shared_ptr<Pathfinder> pathfinder_;
    Search& search_;
    dtPathCorridor corridor_;
    dtPolyRef shunned_ = 0;
    bool is_planned_ = false;
    bool is_complete_ = false;
};

}  // namespace footfall::nav

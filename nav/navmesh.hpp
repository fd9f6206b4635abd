#pragma once

// Where a player can stand on the fixed level, and how it gets from one such place to another. It
// is no part of the tick: it only helps to choose commands, and to check levels.

#include <atomic>
#include <memory>
#include <span>
#include <vector>

#include "nav/link.hpp"
#include "sim/tick/scene.hpp"

namespace footfall::nav {

/// Of 96 capsule radii each way. A larger level is covered around its spawn points.
inline constexpr int max_tiles = 4096;

struct Polygon {
    std::vector<Vec3> corners;  ///< Convex, seen from above.
    float area = 0;             ///< In square metres, seen from above.
    /// Those that a player walks onto from it.
    std::vector<PolygonId> neighbours;
};

struct Tiles;

/// It never changes, so any number of threads may ask it, each through its own `Query`.
class NavMesh {
public:
    NavMesh(std::unique_ptr<const Tiles> tiles, std::vector<Link> links);
    ~NavMesh();
    NavMesh(const NavMesh&) = delete;
    NavMesh& operator=(const NavMesh&) = delete;

    std::span<const Polygon> polygons() const { return polygons_; }
    std::span<const Link> links() const { return links_; }

    /// The triangles that follow the floor's height within a polygon, three points for each.
    std::vector<Vec3> surface_of(PolygonId polygon) const;

    /// False if the level needs more than `max_tiles`.
    bool covers_level() const;

    /// For each polygon, whether walking and links lead to it from one of these points.
    std::vector<bool> reached_from(std::span<const Vec3> points) const;

    /// Detour's side of this object, for the other files of this layer (see tiles.hpp).
    const Tiles& tiles() const { return *tiles_; }

private:
    std::unique_ptr<const Tiles> tiles_;
    std::vector<Polygon> polygons_;
    std::vector<Link> links_;  ///< In the order of `from_polygon`.
};

struct BuildOptions {
    unsigned threads = 1;  ///< The mesh is the same with any number.
    bool links = true;
    std::uint8_t player_class = 0;                 ///< Whose capsule and moves it is for.
    const std::atomic<bool>* cancelled = nullptr;  ///< Once it is set, the build soon fails.
};

/// It leaves out platforms, props, and floors in kill volumes.
Result<std::shared_ptr<const NavMesh>> build_navmesh(const Scene& scene,
                                                     const BuildOptions& options = {});

}  // namespace footfall::nav

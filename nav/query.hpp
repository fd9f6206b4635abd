#pragma once

#include <optional>

#include "nav/navmesh.hpp"

namespace footfall::nav {

struct Search;

struct Place {
    PolygonId polygon = 0;
    Vec3 position;
};

/// Asks a mesh about places. Each thread needs its own.
class Query {
public:
    explicit Query(std::shared_ptr<const NavMesh> mesh);
    ~Query();
    Query(Query&&) noexcept;
    Query& operator=(Query&&) noexcept;

    /// The nearest place within 1 m along each axis.
    std::optional<Place> nearest(Vec3 feet);
    /// The nearest place within `reach` along each axis.
    std::optional<Place> nearest(Vec3 feet, Vec3 reach);

    /// Whether walking and links lead from one point to the other. False if either is off the mesh.
    bool has_path(Vec3 from, Vec3 to);

private:
    std::shared_ptr<const NavMesh> mesh_;
    std::unique_ptr<Search> search_;
};

}  // namespace footfall::nav

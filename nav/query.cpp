#include "nav/query.hpp"

#include "nav/tiles.hpp"

namespace footfall::nav {

Query::Query(std::shared_ptr<const NavMesh> mesh)
    : mesh_{std::move(mesh)}, search_{std::make_unique<Search>(mesh_->tiles(), 4)} {}

Query::~Query() = default;
Query::Query(Query&&) noexcept = default;
Query& Query::operator=(Query&&) noexcept = default;

std::optional<Place> Query::nearest(Vec3 feet) {
    return nearest(feet, standing_reach);
}

std::optional<Place> Query::nearest(Vec3 feet, Vec3 reach) {
    const std::optional<Spot> spot = search_->nearest(feet, reach);
    if (!spot) {
        return std::nullopt;
    }
    return Place{mesh_->tiles().id_of(spot->polygon), spot->position};
}

/// Detour's own search has a limit, past which it cannot tell a long way from none.
bool Query::has_path(Vec3 from, Vec3 to) {
    const std::optional<Place> goal = nearest(to);
    return goal && mesh_->reached_from({&from, 1})[goal->polygon];
}

}  // namespace footfall::nav

#pragma once

#include <vector>

#include "nav/navmesh.hpp"

namespace footfall::nav {

/// In metres. A ladder may be of any height.
inline constexpr float max_link_drop = 16;
inline constexpr float max_link_length = 12;
/// Links that are played in one tile, whether they work or not.
inline constexpr int max_link_trials = 4096;

/// Looks out from the edges of a mesh for places that a move may reach, and tries each.
class LinkSearch {
public:
    LinkSearch(const Scene& scene, const BuildOptions& options, const NavMesh& ground);

    /// In the order of their polygons. Several threads may call it at once.
    std::vector<Link> links_from(std::size_t tile, std::size_t most) const;

private:
    class TileSearch;

    Scene scene_;
    BuildOptions options_;
    const NavMesh& ground_;
    std::vector<PolygonId> islands_;  ///< The same for polygons that walking joins.
};

}  // namespace footfall::nav

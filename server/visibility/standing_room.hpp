#pragma once

#include "server/visibility/portal_graph.hpp"
#include "sim/tick/scene.hpp"

namespace footfall::visibility {

/// A region at a floor, and then those above and beside it that only a jump reaches.
using Stack = std::vector<RegionId>;

/// Where a point that is `anchor_height` above a player's soles can be. That is at the floors that
/// can be reached from a spawn point or a marker: on foot, by falling, or by a ladder or a
/// platform. So the insides of solids and the roof of a closed level are left out. The nearest come
/// first.
std::vector<Stack> standing_room(const Scene& scene, const RegionGrid& grid,
                                 const PortalGraph& graph, float anchor_height);

}  // namespace footfall::visibility

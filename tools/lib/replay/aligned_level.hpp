#pragma once

#include "sim/state/level.hpp"

namespace footfall::replay {

/// Today's level as a recording should meet it. The order of triangles and bodies decides how sums
/// are rounded, so all that both levels have is put in the recorded order, before what is new.
/// Spawn points that were found on the floors, and a scenario's own platforms and props, are the
/// recording's. Both levels have one origin.
Level aligned_level(const Level& recorded, Level today);

}  // namespace footfall::replay

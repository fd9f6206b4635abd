#pragma once

// Generated levels, about the origin.

#include "sim/state/level.hpp"

namespace footfall::bench {

/// Rolling hills of 1 m cells, two triangles each. 142 cells a side give 40,328 triangles.
Level terrain_level(int cells);

/// A square of 12 m rooms, each with doorways, pillars, and stairs up to a gallery.
Level interior_level(int rooms);

}  // namespace footfall::bench

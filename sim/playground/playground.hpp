#pragma once

#include "sim/state/level.hpp"

namespace footfall {

/// The built-in level: a walled yard 72 m square, with its floor at y = 0 and 256 spawn points.
/// Nothing stands within 12 m of the origin, nor within 3 m of the x and z axes. Its corners hold
///
///     -x -z  stairs, slopes and a terrace     +x -z  a tower and a lift
///     -x +z  ledges and low tunnels           +x +z  props, a ferry and a turntable
///
/// A match with ladders has one on each pillar, and the first release's level otherwise.
Level playground_level(bool with_ladders = false);

}  // namespace footfall

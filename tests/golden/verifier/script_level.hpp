#pragma once

#include "sim/state/level.hpp"

namespace footfall::test {

/// A floor of 200 m at height 0, and:
///
///   a wall across the way at z = -50;
///   the spawn point (0, 0, 20);
///   the triggers `trigger_a` about (10, 0, 0) and `trigger_b` about (20, 0, 0), each 2 m wide;
///   the markers `lap1`, `lap2` and `lap10` at x = 1, 2 and 10, and `home` at (-5, 0, 5), which has
///   the yaw 90 and the properties `speed = 12` and `door = "door"`;
///   the platform `door`, a metre wide, that waits at (30, 1, 0) and can go up 4 m at 2 m/s;
///   the prop `crate`, a metre wide and of 20 kg, at (-30, 0.5, 0);
///   a block 2 m high from (50, -4) to (54, 0), of the surface `ice`, with a ladder at (52, 0).
Level script_level();

}  // namespace footfall::test

#pragma once

// Seeded random levels for the property tests. Each is a closed room about the origin.

#include <cstdint>

#include "sim/math/random.hpp"
#include "sim/state/level.hpp"

namespace footfall::test {

inline constexpr float pen_half_size = 5;

/// How many seeds a property is tried on. ALWAYS_SEEDS=1000 tries more of them.
std::uint64_t seed_count();

Vec3 random_vector(Random& random, float reach);
/// On the pen's floor.
Vec3 random_spot(Random& random);

Mesh empty_pen();

/// Tilted boxes, loose triangles and slivers, all through one another.
Mesh junk_pen(Random& random);

/// Pyramids whose faces are all steeper than the limit, though their ridges need not be.
Mesh steep_pen(Random& random, float slope_limit);

}  // namespace footfall::test

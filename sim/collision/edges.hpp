#pragma once

// Edges that a hand can hold.

#include "sim/collision/vicinity.hpp"

namespace footfall {

/// A point on the rim of a walkable surface.
struct Rim {
    Vec3 point;
    Vec2 inward;  ///< Square to the rim, toward the surface.
    BodyId body = 0;
};

/// An arm that goes up from `shoulder`, and then along `direction`.
struct EdgeSearch {
    Vec3 shoulder;
    Vec2 direction;  ///< Of length 1.
    float distance = 0;
    float lowest = 0;
    float highest = 0;
    float wanted_height = 0;  ///< Of several edges, the one nearest this height is taken.
    float level_enough = 0;   ///< The least upward part of a walkable normal.
};

/// An edge that the arm meets within 60 degrees of squarely, with nothing in the arm's way and room
/// for the fingers on top. It needs no wall below it.
std::optional<Rim> find_edge(Vicinity& vicinity, const EdgeSearch& search);

}  // namespace footfall

#pragma once

// Two hands on a ledge. The grip is found afresh from the capsule's place in every tick, so it
// follows an edge that bends, slopes, moves or turns.

#include "sim/collision/edges.hpp"
#include "sim/rules/moves/cling.hpp"

namespace footfall {

struct Grip {
    Vec3 middle;  ///< The edge, straight ahead of the capsule's axis.
    Vec3 left;
    Vec3 right;
    Vec2 facing;  ///< Square to the line between the hands.
    BodyId body = 0;
};

/// The edge that a falling player can catch along its input.
std::optional<Rim> edge_in_reach(const Player& player, const TickContext& tick);

/// The edge that a hanging player would hold with its feet at `place`. It may be a little farther
/// away than one that can be caught.
std::optional<Rim> held_edge(const Player& player, Vec3 place, const TickContext& tick);

/// Near the end of a ledge, the outer hand moves in.
std::optional<Grip> grip_of(const Player& player, const TickContext& tick);

}  // namespace footfall

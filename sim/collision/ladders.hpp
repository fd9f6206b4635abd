#pragma once

#include "sim/collision/solids.hpp"

namespace footfall {

/// One of the level's ladders, where it is in this tick.
struct PlacedLadder {
    Vec3 foot;
    Vec3 lean;    ///< The way up its middle, for each metre of height.
    Vec2 facing;  ///< The climber's.
    float height = 0;
    float width = 0;
    BodyId body = 0;

    /// A point on its face.
    Vec3 at(float up, float right) const {
        return foot + lean * up + with_height(to_the_right(facing) * right, 0);
    }
};

PlacedLadder placed_ladder(const Solids& solids, const Ladder& ladder);

/// False if the point is surely more than `distance` from the ladder. It is quick to ask.
bool may_be_near(const Solids& solids, const Ladder& ladder, Vec3 point, float distance);

}  // namespace footfall

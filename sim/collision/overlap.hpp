#pragma once

// Getting a capsule out of solids that it did not walk into: where it was placed, and where a
// platform or a prop has moved.

#include "sim/collision/vicinity.hpp"

namespace footfall {

/// Nothing if the capsule is free. A contact with the level comes before any with a body.
std::optional<Contact> deepest_contact(Vicinity& vicinity, const Capsule& capsule);

/// Frees a capsule that starts inside something: out the short way, else upward, else sideways.
void unbury(Vicinity& vicinity, Capsule& capsule);

struct Jostle {
    float turn = 0;                       ///< Degrees by which the support turned the capsule.
    bool pushed = false;                  ///< By something other than its support's own travel.
    bool crushed = false;                 ///< A platform has left it no room.
    std::optional<Contact> pressed_prop;  ///< A platform has pushed the capsule into this.
};

/// After `Solids::place` has moved the bodies: takes a capsule along with its support, and out of
/// the way of the others, but never into the level.
Jostle make_way(Vicinity& vicinity, Capsule& capsule, BodyId support);

}  // namespace footfall

#pragma once

// Getting a capsule out of solids that it did not walk into: where it was placed, and where a
// platform or a prop has moved.

#include "sim/collision/vicinity.hpp"
#include "sim/state/rules.hpp"

namespace footfall {

/// A prop that is forced deeper than this share of its radius into a capsule leaves it no room.
inline constexpr float crushing_share = 0.9F;
/// How far off a platform is looked for that may reach a capsule within a tick.
inline constexpr float platform_lookout = 3;

/// Nothing if the capsule is free. A contact with the level comes before any with a body.
std::optional<Contact> deepest_contact(Vicinity& vicinity, const Capsule& capsule);

/// How far the deepest prop reaches into the capsule.
float depth_in_props(Vicinity& vicinity, const Capsule& capsule);

/// Frees a capsule that starts inside something: out the short way, else upward, else sideways.
void unbury(Vicinity& vicinity, Capsule& capsule);

struct Jostle {
    Vec3 carried;                         ///< How far the support took the capsule.
    bool held_back_vertically = false;    ///< By the level, from rising or sinking with it.
    float turn = 0;                       ///< Degrees by which the support turned the capsule.
    bool pushed = false;                  ///< By something other than its support's own travel.
    bool crushed = false;                 ///< A platform has left it no room.
    std::optional<Contact> pressed_prop;  ///< A platform has pushed the capsule into this.
};

/// After `Solids::place` has moved the bodies: takes a capsule along with its support, and out of
/// the way of the others, but never into the level.
Jostle make_way(Vicinity& vicinity, Capsule& capsule, BodyId support, bool grounded, Rules rules);

/// Before the bodies move: how far the platforms will push a capsule that rides on `deck`.
Vec3 coming_push(Vicinity& vicinity, const Capsule& capsule, BodyId deck);

}  // namespace footfall

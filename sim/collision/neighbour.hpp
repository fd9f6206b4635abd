#pragma once

#include "sim/collision/triangle.hpp"
#include "sim/state/player.hpp"

namespace footfall {

/// What a player stands on while it is wedged by something that may leave: another player, a
/// platform or a prop.
inline constexpr BodyId loose_wedge = ~BodyId{0};

/// Another player, as something in the way of a rise or a fall.
struct Neighbour {
    Vec3 low;              ///< The lower end of its axis.
    float span = 0;        ///< The length of its axis.
    float clearance = 0;   ///< How near the moving capsule's axis may come to it.
    bool carries = false;  ///< Whether a capsule that it stops may stand there.
};

/// Nothing unless a capsule that goes `from` one place `to` another ends more than `slop` inside
/// the clearance, and deeper than it began. So one that already overlaps can always leave.
std::optional<Contact> contact_with(const Neighbour& neighbour, const Capsule& from,
                                    const Capsule& to, float slop);

}  // namespace footfall

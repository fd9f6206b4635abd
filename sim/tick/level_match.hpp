#pragma once

// Which part of an edited level is which part of the level before it.

#include <optional>
#include <vector>

#include "sim/state/avatar.hpp"
#include "sim/state/level.hpp"

namespace footfall {

/// For each index into one level's list, the index of the same thing in the other's.
using Counterparts = std::vector<std::optional<std::uint32_t>>;

struct LevelMatch {
    Counterparts platforms;
    Counterparts props;
    Counterparts volumes;
    Counterparts ladders;
    Vec3 shift;  ///< Add it to a place in the old level, whose origin may differ.
};

/// Parts are paired by name. Among those of one name, equal definitions pair first, and the rest
/// pair in order. A part with no name, as the first release's levels have, pairs with any other.
LevelMatch match_levels(const Level& from, const Level& to);

/// The id in `to` of a platform or a prop of `from`, or 0 if it is gone. Other ids stay.
BodyId counterpart(BodyId body, const LevelMatch& match, const Level& from, const Level& to);

}  // namespace footfall

#pragma once

// Where a throw starts, and how it leaves.

#include "sim/rules/combat/attack.hpp"

namespace footfall {

struct Release {
    Vec3 position;
    Vec3 velocity;
    std::optional<Impact> impact;  ///< What the hand met on its way out, which ends the throw.
};

Release release_of(TickScratch& scratch, const World& world, std::size_t index,
                   const Command& command);

}  // namespace footfall

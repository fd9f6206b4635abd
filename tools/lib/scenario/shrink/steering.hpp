#pragma once

// New input that takes a player where it went. A match is chaotic, so its recorded input soon leads
// somewhere else once the others are gone; its path still leads to the fault.

#include <span>

#include "tools/lib/scenario/scenario.hpp"

namespace footfall::scenario {

struct Waypoint {
    Vec3 place;               ///< In the scenario's own simulation.
    std::uint32_t press = 0;  ///< On getting there.
};

/// Replaces the input of a player that is there from the first tick with what takes it along the
/// route and stops it at the end, or where it is stuck. Gives the player-ticks that this took.
std::uint64_t steer(Scenario& scenario, PlayerId player, std::span<const Waypoint> route,
                    bool runs);

}  // namespace footfall::scenario

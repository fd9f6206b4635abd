#pragma once

#include <vector>

#include "sim/tick/scene.hpp"

namespace footfall::bench {

/// A level, where the capsules start, and every command that they are given.
struct Workload {
    Scene scene;
    std::vector<Vec3> starts;
    std::vector<std::vector<Command>> commands;  ///< By tick, then by capsule.
};

struct Gathering {
    std::size_t players = 0;
    /// Each player's share of the floor at the start; 0 spreads them over the whole level.
    float square_metres_each = 0;
};

/// Each player walks or runs in circles without a pause, and now and then jumps and throws. A level
/// with too little floor gets fewer players than were asked for.
Workload make_workload(const Scene& scene, const Gathering& gathering, std::size_t ticks);

}  // namespace footfall::bench

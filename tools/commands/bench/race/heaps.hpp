#pragma once

// Crates that fall in a heap. For the race, each crate stands in for a capsule.

#include "tools/commands/bench/race/contender.hpp"

namespace footfall::bench {

/// A cube of 1 m crates, `side` along each edge, each a little turned and all in the air.
Workload heap_workload(int side, Rules rules, std::size_t ticks);

/// Footfall's whole tick, and the hash of the world after it.
std::unique_ptr<Contender> heap_contender(const Workload& workload);

/// Bullet's `btDiscreteDynamicsWorld`, with all its defaults.
std::unique_ptr<Contender> bullet_heap_contender(const Workload& workload);

}  // namespace footfall::bench

#pragma once

#include "tools/commands/bench/race/contender.hpp"

namespace footfall::bench {

/// Played before the clock starts: capsules land, weapons are drawn and caches fill.
inline constexpr std::size_t warm_up_ticks = 40;

struct Entry {
    const Workload* workload;
    MakeContender make;
};

struct Lap {
    double microseconds = 0;  ///< Of processor time, for one capsule in one tick.
    double speed = 0;         ///< The capsules' mean horizontal speed, in metres a second.
};

/// Plays the entries' workloads, which are equally long, taking turns every few ticks so that a
/// change in the machine's speed falls on all alike.
std::vector<Lap> race(std::span<const Entry> entries);

/// The processor time that this process has used, which other processes do not add to.
double processor_seconds();

}  // namespace footfall::bench

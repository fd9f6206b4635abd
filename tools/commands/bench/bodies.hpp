#pragma once

// What props and platforms cost.

#include <vector>

#include "tools/commands/bench/race/race.hpp"

namespace footfall::bench {

/// One falling heap. A lap's time is for one crate.
struct HeapCost {
    std::size_t crates = 0;
    Lap bullet;
    Lap first_rules;
    Lap latest;

    double speedup() const { return first_rules.microseconds / latest.microseconds; }
    double against_bullet() const { return latest.microseconds / bullet.microseconds; }
    double milliseconds(const Lap& lap) const {
        return lap.microseconds * static_cast<double>(crates) / 1000;
    }
};

/// The same players on one mesh, as the level and as a platform that travels and turns.
struct PlatformCost {
    std::size_t players = 0;
    std::size_t triangles = 0;
    Lap fixed;
    Lap moving;

    double ratio() const { return moving.microseconds / fixed.microseconds; }
};

std::vector<HeapCost> measure_heaps(std::size_t ticks);
PlatformCost measure_platform(std::size_t ticks);

void print_heaps(const std::vector<HeapCost>& heaps);
void print_platform(const PlatformCost& cost);

}  // namespace footfall::bench

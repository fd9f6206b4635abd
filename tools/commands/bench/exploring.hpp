#pragma once

#include <cstddef>
#include <cstdint>

namespace footfall::bench {

/// What it took `explore` to cover 95 % of a square of hills, from one point in its middle.
struct ExploreCost {
    double square_kilometres = 0;
    double seconds = 0;  ///< By the clock, on all the threads.
    std::size_t threads = 0;
    std::uint64_t ticks = 0;
    std::size_t cells = 0;
};

ExploreCost measure_exploring(double square_kilometres);

}  // namespace footfall::bench

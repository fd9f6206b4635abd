#pragma once

#include <doctest/doctest.h>

#include "tests/sim/yard/yard.hpp"

namespace footfall::test {

/// For `CHECK(value == Near{expected, tolerance})`.
struct Near {
    double expected = 0;
    double tolerance = 0;

    friend bool operator==(double value, const Near& near) {
        return std::fabs(value - near.expected) <= near.tolerance;
    }
};

/// The tolerance that the rules state for heights, speeds and distances.
inline Near within_2_percent(double expected) {
    return {expected, 0.02 * std::fabs(expected)};
}

inline doctest::String toString(const Near& near) {
    return doctest::toString(near.expected) + " +- " + doctest::toString(near.tolerance);
}

inline void at_each_rate(const std::function<void(std::uint32_t)>& play) {
    for (const std::uint32_t rate : tick_rates) {
        CAPTURE(rate);
        play(rate);
    }
}

/// The seconds from now until an actor is in a state.
inline double time_until(Yard& yard, const Actor& actor, State state) {
    return yard.time_until([&] { return actor->state == state; });
}

inline float distance(Vec3 a, Vec3 b) {
    return length(a - b);
}

inline float speed_of(const Actor& actor) {
    return length(horizontal(actor->velocity));
}

}  // namespace footfall::test

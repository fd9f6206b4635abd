#pragma once

#include <span>
#include <string>
#include <vector>

#include "tools/lib/scenario/scenario.hpp"

namespace footfall::scenario {

/// A part of an expectation that was not met.
struct Miss {
    std::uint32_t line = 0;
    std::uint64_t tick = 0;
    PlayerId player = 0;
    std::string field;
    std::string expected;  ///< As JSON, like the next.
    std::string actual;
    std::optional<double> off_by;  ///< For reals; more than `within`.
    double within = 0;
};

/// Holds each tick of a match against the expectations, which must outlive it.
class ExpectationChecker {
public:
    explicit ExpectationChecker(std::span<const Expectation> expectations);

    /// Call after every tick.
    void watch(const World& world, const Level& level);

    /// An expectation is reported at the first tick in which it fails.
    const std::vector<Miss>& misses() const { return misses_; }

private:
    struct Watch {
        const Expectation* expectation;
        bool saw_event = false;
    };

    /// Returns whether the expectation is settled, one way or the other.
    bool judge(Watch& watch, const World& world, const Level& level);

    std::vector<Watch> waiting_;  ///< The soonest last.
    std::vector<Watch> open_;
    std::vector<Miss> misses_;
};

}  // namespace footfall::scenario

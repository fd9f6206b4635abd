#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "tools/lib/scenario/scenario.hpp"

namespace footfall::scenario {

/// A part of an expectation that was not met.
struct Miss {
    std::size_t expectation = 0;  ///< An index into the scenario's.
    std::uint32_t line = 0;
    std::uint64_t tick = 0;
    PlayerId player = 0;  ///< With no entity and no prop either, the miss is of the match.
    EntityId entity = 0;
    std::uint32_t prop = 0;
    std::string field;
    Relation relation = Relation::equal;
    std::string expected;  ///< As JSON, like the next.
    std::string actual;
    std::optional<double> off_by;  ///< For reals; more than `within`.
    double within = 0;
};

/// Holds each tick of a match against a scenario's expectations. The scenario must outlive it.
class ExpectationChecker {
public:
    explicit ExpectationChecker(const Scenario& scenario);

    /// Call after every tick.
    void watch(const World& world);

    /// An expectation is reported at the first tick in which it fails, for one player or entity.
    const std::vector<Miss>& misses() const { return misses_; }

private:
    struct Watch {
        const Expectation* expectation;
        bool saw_subject = false;
        /// Whether each that needs the event has had it. The id 0 is anyone.
        std::map<std::uint32_t, bool> had_event;
    };

    /// Returns whether the expectation is settled, one way or the other.
    bool judge(Watch& watch, const World& world);
    void check_fields(const Expectation& expectation, std::uint32_t id, const World& world);
    void check_presence(Watch& watch, const World& world);
    void check_events(Watch& watch, const World& world);
    void add_miss(const Expectation& expectation, const World& world, std::uint32_t id, Miss miss);

    const Scene& scene_;
    const Expectation* first_;
    std::vector<Watch> waiting_;  ///< The soonest last.
    std::vector<Watch> open_;
    std::vector<std::uint32_t> present_;  ///< The ids of those that the watch in hand is about.
    std::vector<Miss> misses_;
};

}  // namespace footfall::scenario

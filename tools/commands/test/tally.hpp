#pragma once

// What happened in a match, or in a part of one.

#include <array>
#include <map>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "proto/recording/playback.hpp"

namespace footfall::testing {

/// By their names.
using EventCounts = std::map<std::string, std::uint64_t, std::less<>>;

/// Adds those of the tick just played.
void count_events(const recording::Playback& playback, EventCounts& counts);

/// "death 12 became 4, jump 80 became 78", for those whose count differs.
std::string event_changes_text(const std::array<EventCounts, 2>& counts);
nlohmann::ordered_json event_changes_json(const std::array<EventCounts, 2>& counts);

struct MatchOutcome {
    EventCounts events;
    std::map<PlayerId, std::uint64_t> deaths;
    std::optional<Table> result;
    std::optional<std::uint64_t> finish_tick;
    std::vector<Vec3> last_places;  ///< Of the players.

    /// Call after each tick.
    void watch(const recording::Playback& playback);

    bool operator==(const MatchOutcome&) const = default;
};

/// Indented lines on the deaths, the result and the other events.
std::string outcome_text(const MatchOutcome& before, const MatchOutcome& after,
                         std::uint32_t tick_rate);
nlohmann::ordered_json outcome_json(const MatchOutcome& outcome);

}  // namespace footfall::testing

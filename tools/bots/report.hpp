#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "sim/state/event.hpp"
#include "tools/lib/report/falls.hpp"

namespace footfall::bots {

/// What a swarm's bots did and saw, summed over them all.
struct SwarmReport {
    std::uint64_t connected = 0;  ///< Those that came to play.
    std::uint64_t failed = 0;     ///< Those that did not.
    std::uint64_t dropped = 0;    ///< Those that played, and then lost their connection.
    std::uint64_t dismissed = 0;  ///< Those that played until a kick, or until the match ended.
    std::map<std::string, std::uint64_t> problems;  ///< How many of the last three gave each cause.

    double seconds = 0;      ///< Since all had joined.
    double bot_seconds = 0;  ///< Of play. The figures below are of that time.
    double round_trip_ms_seconds = 0;
    std::uint64_t snapshots = 0;
    std::uint64_t corrections = 0;
    std::uint64_t bytes_down = 0;
    std::uint64_t bytes_up = 0;

    std::array<std::uint64_t, state_names.size()> states{};  ///< How often each was entered.
    std::array<std::uint64_t, event_names.size()> events{};  ///< Of the bots' own players.
    std::map<std::string, std::uint64_t> script_states;      ///< The script's moves, as `states`.
    report::Falls falls;

    std::uint32_t threads = 0;
    double busiest_thread = 0;  ///< The share of `seconds` for which it used a processor.

    bool ok() const { return connected > 0 && failed == 0 && dropped == 0; }
};

/// Adds the report of another thread's bots.
SwarmReport& operator+=(SwarmReport& sum, const SwarmReport& other);

nlohmann::ordered_json to_json(const SwarmReport& report);

/// A few lines for a person, each as `summary_row` makes it.
std::string to_text(const SwarmReport& report);

std::string summary_row(std::string_view label, std::string_view text);

}  // namespace footfall::bots

#pragma once

// How much an edit changed. One small difference soon makes a replay into another match, so each
// stretch between two keyframes is also played from its own.

#include <nlohmann/json_fwd.hpp>

#include "tools/commands/test/tally.hpp"
#include "tools/commands/test/whole_run.hpp"

namespace footfall::testing {

struct Stretch {
    recording::TickRange ticks;
    std::string problem;  ///< Why it could not be compared, if it could not.
    std::vector<std::string> losses;

    std::optional<std::uint64_t> tick;  ///< The first whose play differs.
    PlayerId player = 0;                ///< The first who differs in that tick, if anyone does.
    std::string state;                  ///< That player's, as recorded.
    float distance = 0;                 ///< The farthest that a player is from its recorded place.
    std::array<EventCounts, 2> events;  ///< For each side.
};

/// One for each stretch. Those that end before `first_tick` are known to agree.
std::vector<Stretch> compare_stretches(const Replay& replay, std::uint64_t first_tick);

/// Indented lines.
std::string stretches_text(std::span<const Stretch> stretches, std::uint32_t tick_rate);

nlohmann::ordered_json stretches_json(std::span<const Stretch> stretches);

/// The viewer's page at a tick, following the player if there is one.
std::string viewer_address(std::uint64_t tick, PlayerId player);

}  // namespace footfall::testing

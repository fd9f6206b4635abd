#pragma once

#include <nlohmann/json_fwd.hpp>

#include "tools/lib/replay/causes.hpp"

namespace footfall::replay {

/// One command, given in each of a run of ticks.
struct CommandRun {
    recording::TickRange ticks;
    Command command;
};

/// All that there is to tell a person about a divergence.
struct Explanation {
    recording::Divergence divergence;
    Scene scene;
    PlayerId player = 0;  ///< Of the first difference.
    std::string player_name;
    std::vector<CommandRun> commands;  ///< That player's last few, up to the tick.
    std::vector<Cause> causes;
    /// Where the expected values are from another recording, which may have another origin.
    std::optional<Scene> expected_scene;
};

Explanation explain(const recording::Recording& recording, recording::Divergence divergence,
                    std::vector<Cause> causes);

/// "differs at tick 61 (1.02 s), in player 1's position".
std::string headline(const Explanation& explanation);

/// Indented lines: the values, the commands and the causes.
std::string details(const Explanation& explanation);

nlohmann::ordered_json as_json(const Explanation& explanation);
nlohmann::ordered_json as_json(const std::vector<Cause>& causes);

/// "player 1", "prop 3".
std::string subject_of(const recording::Difference& difference);

/// "12.50 s" or "1:02:03".
std::string duration_text(std::uint64_t ticks, std::uint32_t tick_rate);

/// "move [0, 1], look [90, 0], run jump".
std::string command_text(const Command& command, const Declarations& declared);

/// Empty for a whole recording, or "; truncated: " and what it lacks.
std::string missing_parts(const recording::Recording& recording);

/// "ticks 5 to 9" or "tick 5".
std::string ticks_text(const recording::TickRange& ticks);

}  // namespace footfall::replay

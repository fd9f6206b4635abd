#pragma once

// What a script gives out besides its changes to the world. None of it is hashed or saved.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/state/avatar.hpp"

namespace footfall {

inline constexpr std::size_t max_reported_failures = 16;
inline constexpr std::size_t max_printed_lines = 256;

/// A hook that stopped. What it changed before that stays changed.
struct ScriptFailure {
    std::string file;
    int line = 0;
    std::uint64_t tick = 0;
    std::string message;  ///< It may hold any bytes that the script chose: escape it for a log.

    bool operator==(const ScriptFailure&) const = default;
};

/// "game.lua:12: attempt to compare nil with number (tick 340)".
std::string to_string(const ScriptFailure& failure);

/// Of one `step`, `predict` or `think`.
struct ScriptOutput {
    std::vector<ScriptFailure> failures;  ///< The first `max_reported_failures`.
    std::size_t failure_count = 0;
    std::vector<std::string> printed;  ///< The first `max_printed_lines`, with any bytes in them.
    std::int64_t instructions = 0;
};

/// What `bots.think` wants of a bot. Each goal lasts until the script changes it.
struct BotGoals {
    std::optional<Vec3> destination;
    bool walks = false;   ///< Otherwise it runs.
    bool direct = false;  ///< It plans no route to the destination.
    PlayerId target = 0;  ///< To aim at and attack. It may have died or left since.
    std::optional<Vec3> look_at;
    std::uint32_t held = 0;  ///< Buttons, as in a `Command`.
    /// Buttons to press once. Whoever makes the command clears them.
    std::uint32_t pressed = 0;

    bool operator==(const BotGoals&) const = default;
};

/// All that a bot keeps between two thoughts. A new bot starts with an empty one.
struct BotMind {
    BotGoals goals;
    std::vector<std::uint32_t> memory;  ///< A row of `Declarations::bot`.
};

}  // namespace footfall

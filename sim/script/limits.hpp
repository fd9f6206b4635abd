#pragma once

// The budgets of a game's hooks, in instructions. docs/limits.md explains them.

#include <cstddef>
#include <cstdint>

namespace footfall::script::limits {

/// Of one call of a predicted hook, or of a move's function.
inline constexpr std::int64_t predicted_instructions = 100'000;

/// Of all the calls in one tick of a client's prediction, which may replay many ticks in a frame.
inline constexpr std::int64_t prediction_instructions = 4 * predicted_instructions;

/// The least that a call which fails takes from its tick's total, for the work of reporting it.
inline constexpr std::int64_t failure_instructions = 2000;

/// Of one call of any other hook. It grows with the players, since a hook may loop over them.
constexpr std::int64_t call_instructions(std::size_t players) {
    return 1'000'000 + 10'000 * static_cast<std::int64_t>(players);
}

/// Of all the calls of a server's tick together.
constexpr std::int64_t tick_instructions(std::size_t players) {
    return 4 * call_instructions(players);
}

}  // namespace footfall::script::limits

#pragma once

// Changes to a scenario as a `Transcript` makes it, in which each change of input has every key.

#include "tools/lib/scenario/scenario.hpp"

namespace footfall::scenario {

/// The `until` of an expectation that lasts as long as the scenario, however long that becomes.
inline constexpr std::uint64_t open_ended = UINT64_MAX;

/// Adds it unless it changes nothing. It takes the place of one of the same tick.
void append_change(std::vector<InputChange>& input, InputChange change);

/// The input from this tick on, beginning with what is in force then.
std::vector<InputChange> input_from(const std::vector<InputChange>& input, std::uint64_t tick);

/// Takes the ticks from `first` up to `end` out, with their presses and messages.
void remove_ticks(Scenario& scenario, std::uint64_t first, std::uint64_t end);

/// Makes it begin in tick 0.
void count_from_zero(Scenario& scenario);

/// Gives the players the ids from 1 on. Ids in an expectation's fields stay as they are.
void renumber(Scenario& scenario);

/// After any edit: takes out what is past the end, repeats itself, or is of a player who is gone.
void settle(Scenario& scenario);

/// Leaves each change with only the keys that it changes, as a person would write it.
void abridge(Part& part);

/// To the nearest multiple of a step such as 15 or 0.1.
double rounded(double value, double step);

}  // namespace footfall::scenario

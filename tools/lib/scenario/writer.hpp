#pragma once

#include <string>
#include <string_view>

#include "tools/lib/scenario/scenario.hpp"

namespace footfall::scenario {

/// A longer text cannot be read back.
extern const std::uint64_t max_file_bytes;

/// The TOML that reads back as this scenario, below a comment of any number of lines. `plan` names
/// the game, the level and the tuning, with paths relative to where the text will be; it has no
/// platforms or props of its own.
std::string scenario_text(const Scenario& scenario, const StagePlan& plan,
                          std::string_view comment);

/// What changes `from` into `to`, for a plan.
tuning::TuningChanges changes_between(const Tuning& from, const Tuning& to);

}  // namespace footfall::scenario

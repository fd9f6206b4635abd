#pragma once

#include "tools/lib/report/checked.hpp"
#include "tools/lib/scenario/run.hpp"

namespace footfall::scenario {

/// An item of `script_errors`.
nlohmann::ordered_json failure_json(const ScriptFailure& failure);

/// Plays the scenario that was read from the file, and reports on it or on the error. The caller
/// fills in the seconds.
report::Checked verdict_on(const std::filesystem::path& file, const Result<Scenario>& read,
                           const Outputs& outputs);

}  // namespace footfall::scenario

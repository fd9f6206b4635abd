#pragma once

#include <functional>

#include "proto/recording/sink.hpp"
#include "sim/script/output.hpp"
#include "tools/lib/report/falls.hpp"
#include "tools/lib/scenario/expectation_checker.hpp"

namespace footfall::scenario {

/// What to write besides the verdict. An empty path is left out.
struct Outputs {
    std::filesystem::path trace;
    std::filesystem::path recording;
    std::filesystem::path plot;
    bool hashes_only = false;
    bool replace_recording = false;
    std::function<void(const World&)> on_tick;  ///< If set, it sees the world after each tick.
    recording::Sink* sink = nullptr;  ///< If set, it gets the recording in place of a file.
};

struct Outcome {
    std::uint64_t hash = 0;  ///< Of the last world.
    std::vector<Miss> misses;
    /// The first at each line of the script, up to `max_reported_failures`.
    std::vector<ScriptFailure> script_failures;
    report::Falls falls;  ///< They are told of, and fail nothing by themselves.

    bool ok() const { return misses.empty() && script_failures.empty(); }
};

/// Plays the whole scenario, whatever it misses on the way. What the script prints is logged.
Result<Outcome> run(const Scenario& scenario, const Outputs& outputs);

}  // namespace footfall::scenario

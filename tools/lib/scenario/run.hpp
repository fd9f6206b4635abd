#pragma once

#include "tools/lib/scenario/expectation_checker.hpp"

namespace footfall::scenario {

/// What to write besides the verdict. An empty path is left out.
struct Outputs {
    std::filesystem::path trace;
    std::filesystem::path recording;
    std::filesystem::path plot;
    bool hashes_only = false;
    bool replace_recording = false;
};

struct Outcome {
    std::uint64_t hash = 0;  ///< Of the last world.
    std::vector<Miss> misses;
};

/// Plays the whole scenario, whatever it misses on the way.
Result<Outcome> run(const Scenario& scenario, const tuning::TuningChanges& overrides,
                    const Outputs& outputs);

}  // namespace footfall::scenario

#pragma once

// Expectations about a recording.

#include <filesystem>
#include <string>

#include "proto/recording/recording.hpp"
#include "tools/lib/scenario/expectation_checker.hpp"

namespace footfall::scenario {

/// What --expect names. It is read once, and means something only with a match.
struct ExpectationFile {
    std::filesystem::path path;
    std::string text;
};

/// Refuses a file that is not TOML.
Result<ExpectationFile> read_expectation_file(const std::filesystem::path& path);

/// The recording's ticks and players, with no input, and the file's expectations about them as
/// they would be played in `scene`.
Result<Scenario> outline_of(const recording::Recording& recording, const Scene& scene,
                            const ExpectationFile& file);

/// Replays the recorded commands in the outline's scene.
Result<std::vector<Miss>> misses_of(const recording::Recording& recording, const Scenario& outline);

}  // namespace footfall::scenario

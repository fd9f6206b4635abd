#pragma once

#include <functional>

#include "proto/recording/playback.hpp"
#include "tools/lib/cli/command.hpp"
#include "tools/lib/io/output_file.hpp"

namespace footfall::replay {

/// What --from and --to say, each a tick or a time. Both ends are included.
struct ExcerptOptions {
    std::optional<std::string> from;
    std::optional<std::string> to;
};

void add_excerpt_flags(std::vector<cli::Flag>& flags, ExcerptOptions& options);

/// Refuses a start that the recording does not have. An end past its last tick means that tick.
Result<recording::TickRange> excerpt_of(const recording::Recording& recording,
                                        const ExcerptOptions& options);

/// Steps up to `end` with a progress bar, and calls `on_tick` after each step.
Result<> play_until(recording::Playback& playback, const recording::Recording& recording,
                    std::uint64_t end, const std::function<Result<>()>& on_tick);

/// Refuses a playback that has not arrived at the recorded world.
Result<> check_reproduced(const recording::Playback& playback);

/// Puts `file` in place if playing `source` into it went well. An error names the one at fault.
Result<> commit_played(const Result<>& played, const std::filesystem::path& source,
                       io::OutputFile& file);

}  // namespace footfall::replay

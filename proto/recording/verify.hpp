#pragma once

#include <functional>

#include "proto/recording/difference.hpp"
#include "proto/recording/playback.hpp"

namespace footfall::recording {

inline constexpr std::size_t max_reported_differences = 12;

struct Divergence {
    std::uint64_t tick = 0;  ///< The first whose result differs, or is past the tolerance.
    std::uint64_t expected_hash = 0;
    std::uint64_t actual_hash = 0;
    /// The tick after which `differences` were taken. It is later than `tick` where the file has
    /// only that tick's hash and this build cannot reproduce it: then it precedes a keyframe.
    std::uint64_t compared_tick = 0;
    /// Empty if no keyframe follows, or the replay is back on course by then.
    std::vector<Difference> differences;
    /// Whether this build does reproduce the tick with the recorded level and tuning.
    bool reproduces_as_recorded = false;
};

struct Verdict {
    std::uint64_t ticks = 0;  ///< How many passed.
    std::optional<Divergence> divergence;
    /// Within a tolerance: the largest drift, and the tick after which it was seen.
    std::optional<Drift> drift;
    std::uint64_t drift_tick = 0;
    /// Within a tolerance: ticks that differed, but whose recorded places the file does not have.
    std::uint64_t unmeasured_ticks = 0;
};

struct VerifyOptions {
    /// Accepts any difference while no player or prop is farther than this from its recorded place.
    std::optional<float> tolerance;
    /// Only these ticks, from the keyframe at the first of them.
    std::optional<TickRange> range;
    /// Called after each tick that passes; returning false ends the check there.
    std::function<bool(const Playback&)> on_tick;
};

/// Replays the recording in a scene of its tick rate, such as its own, and compares each tick and
/// each keyframe. An error means a file that makes no sense.
Result<Verdict> verify(const Recording& recording, const Scene& scene,
                       const VerifyOptions& options = {});

}  // namespace footfall::recording

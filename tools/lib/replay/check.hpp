#pragma once

#include <functional>

#include "proto/recording/verify.hpp"

namespace footfall::replay {

struct CheckOptions {
    std::optional<float> tolerance;
    std::size_t threads = 1;
    /// Starts a fresh simulator at every keyframe, and not only where that spreads the work.
    bool from_keyframes = false;
    /// Called from any thread, with a count of ticks that have been played.
    std::function<void(std::uint64_t)> on_progress;
    /// Called from any thread, after each tick that agrees.
    std::function<void(const recording::Playback&)> on_tick;
};

/// `recording::verify`, in pieces that start at keyframes. Each piece must end in the very keyframe
/// that the next starts from, so the verdict is the same as that of one pass.
Result<recording::Verdict> check(const recording::Recording& recording, const Scene& scene,
                                 const CheckOptions& options);

}  // namespace footfall::replay

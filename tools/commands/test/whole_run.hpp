#pragma once

// The verdict on a recording: one replay from its start, up to the first tick whose play differs.

#include <functional>

#include "proto/recording/verify.hpp"
#include "tools/commands/test/common_play.hpp"

namespace footfall::testing {

/// Hears of each tick that today's game plays, from any thread.
using TickWatcher = std::function<void(const recording::Playback&)>;

/// A recording, and the edited scene that it is replayed in.
struct Replay {
    const recording::Recording& recording;
    const Scene& scene;
    const CommonPlay& common;
    std::size_t threads = 1;
    TickWatcher watch;
};

struct PlayChange {
    recording::Divergence divergence;
    std::vector<Vec3> places;  ///< Of what differs.
    /// False where the file has only a hash that this build does not reproduce. The differences are
    /// then those of `recording::verify` in the recorded scene.
    bool compared = true;
};

Result<std::optional<PlayChange>> first_change(const Replay& replay);

/// Whether play differs by this tick in a replay from the keyframe before it.
bool changes_by(const recording::Recording& recording, const Scene& scene, std::uint64_t tick);

}  // namespace footfall::testing

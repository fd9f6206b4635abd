#pragma once

#include <optional>
#include <string>
#include <vector>

#include "proto/recording/verify.hpp"

namespace footfall::replay {

struct Cause {
    std::string_view kind;  ///< "tuning", "script", "level", "rules", "fingerprint" or "code".
    std::string text;
    std::string key;  ///< Of the tuning, or the name of a correction.
    /// For a correction, and for the kind "play" that sums them up: the first tick in which play
    /// changes, if it does.
    std::optional<std::uint64_t> play_tick;
};

/// A build and a scene: all that a recording's results depend on, besides its commands.
struct Conditions {
    recording::Build build;
    Scene scene;
};

/// How the second conditions differ from the first.
std::vector<Cause> changes_between(const Conditions& before, const Conditions& after);

/// Why a replay in `scene` parted from the recording, the likeliest first. Where several keys
/// or corrections differ, it tries each by itself, and names those that are enough.
std::vector<Cause> likely_causes(const recording::Recording& recording, const Scene& scene,
                                 const recording::Divergence& divergence);

}  // namespace footfall::replay

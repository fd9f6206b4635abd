#pragma once

#include "tools/commands/test/whole_run.hpp"
#include "tools/lib/replay/causes.hpp"
#include "tools/lib/replay/overrides.hpp"

namespace footfall::testing {

/// All that was edited since the recording was made: the rules, each key, the script's files, and
/// each of the level's objects, of which those nearest to `places` come first.
std::vector<replay::Cause> edits_since(const recording::Recording& recording,
                                       const replay::AlignedScene& today,
                                       std::span<const Vec3> places = {});

/// The same, the likeliest cause of the change first. Where there are several, each is tried alone
/// from the keyframe before the change.
std::vector<replay::Cause> causes_of(const PlayChange& change,
                                     const recording::Recording& recording,
                                     const replay::AlignedScene& today);

}  // namespace footfall::testing

#pragma once

#include "tools/lib/replay/causes.hpp"

namespace footfall::replay {

/// For a scene with other rules than the recording's. First each correction that changes the match
/// by itself, by the tick in which it changes play: anything that a trace shows, but for the IK
/// targets. Then those that leave play alone, and last what the whole scene does to play.
std::vector<Cause> effects_of_rules(const recording::Recording& recording, const Scene& scene);

}  // namespace footfall::replay

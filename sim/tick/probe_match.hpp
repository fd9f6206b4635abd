#pragma once

#include <functional>

#include "sim/state/tuning.hpp"
#include "sim/state/world.hpp"

namespace footfall {

/// Stands for the tuning's `[surface.NAME]` tables, which are one feature.
const TuningKey& surfaces_feature();

/// Each key's probe value, with the features off but for one, which may be null.
Tuning probe_tuning(Rules rules, const TuningKey* feature);

/// Plays the short, busy match that the fingerprint is a hash of, and shows the world after each
/// tick. `feature` is null, or the one feature to turn on. Between them, these matches enter every
/// state and raise every event.
///
/// Released builds compare their hashes, so no match that one of them plays may ever change.
void play_probe_match(Rules rules, const TuningKey* feature,
                      const std::function<void(const World&)>& on_tick);

}  // namespace footfall

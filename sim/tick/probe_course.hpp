#pragma once

#include <functional>

#include "sim/state/world.hpp"

namespace footfall {

/// The second half of a feature's probe match. Players follow set inputs over ledges, ladders and
/// ice and into one another's hands, which random input would seldom find.
void play_probe_course(const Tuning& tuning, const std::function<void(const World&)>& on_tick);

}  // namespace footfall

#pragma once

// Trigger volumes, kill volumes and the void below the level.

#include "sim/tick/scratch.hpp"

namespace footfall {

/// Announces the triggers that a player enters and leaves between two poses. A pose with no height
/// is in none, so appearing enters them, and dying or leaving the world leaves them.
void cross_triggers(const TickScratch& scratch, World& world, PlayerId player, const PastPose& from,
                    const PastPose& to);

/// Whether a capsule is in a kill volume or too far below the level, or passed through a kill
/// volume on its way from `came_from`.
bool is_deadly(const TickScratch& scratch, const Capsule& capsule,
               std::optional<Vec3> came_from = {});

}  // namespace footfall

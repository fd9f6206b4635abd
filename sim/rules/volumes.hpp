#pragma once

// Trigger volumes, kill volumes and the void below the level.

#include "sim/tick/scratch.hpp"

namespace footfall {

/// A pose with no height gives a capsule with none, which is in no volume.
constexpr Capsule capsule_of(const PastPose& pose, const Tuning& tuning) {
    return {pose.position, tuning.capsule.radius, pose.height};
}

enum class Way : std::uint8_t { travelled, leapt };

/// Announces the triggers that a player enters and leaves between two capsules. Appearing enters
/// them, and dying or leaving the world leaves them.
void cross_triggers(const TickScratch& scratch, World& world, PlayerId player, const Capsule& from,
                    const Capsule& to, Way way);

/// The pose in which the triggers last saw the player at `index`.
PastPose counted_pose(const TickScratch& scratch, const World& world, std::size_t index);

/// For a player that changes its place, size or life at a stroke: tells the triggers and the crowd.
void leap(TickScratch& scratch, World& world, std::size_t index, const Capsule& from,
          const PastPose& to);

/// Whether a player here has fallen out of the level, and dies of it.
bool is_in_the_void(const Scene& scene, const Tuning& tuning, Vec3 position);

/// Whether a capsule is in a kill volume or too far below the level, or passed through a kill
/// volume on its way from `came_from`.
bool is_deadly(const TickScratch& scratch, const Tuning& tuning, const Capsule& capsule,
               std::optional<Vec3> came_from = {});

}  // namespace footfall

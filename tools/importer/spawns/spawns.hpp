#pragma once

#include "sim/collision/level_tree.hpp"
#include "sim/state/tuning.hpp"

namespace footfall::importer {

inline constexpr std::size_t most_found_spawns = 512;

/// Places where a player stands clear of everything, no two overlapping. Each is as far as it can
/// be from those before it, so any first few are spread over the level. It warns if the choice of
/// floor is doubtful.
std::vector<Spawn> find_spawns(const Level& level, const LevelTree& tree, const Tuning& tuning,
                               std::vector<std::string>& warnings);

/// Where a capsule comes to rest when lowered onto a floor that is at `floor` on its axis.
Vec3 resting_place(const LevelTree& tree, Vec3 floor, const CapsuleTuning& capsule);

bool player_fits(const LevelTree& tree, Vec3 position, const CapsuleTuning& capsule);

}  // namespace footfall::importer

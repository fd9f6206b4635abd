#pragma once

// What a game can do to a player. Each acts at once, in any phase of a tick. The id must be of a
// player in the world, and every number finite.
//
// `Player::team`, `frozen` and `respawn_held` are plain fields to set, and sim/state/player.hpp has
// `forbid`.

#include "sim/tick/scratch.hpp"

namespace footfall {

/// The upward part, unless it is zero, replaces the vertical speed. The rest acts as knock-back.
void launch(TickScratch& scratch, World& world, PlayerId id, Vec3 velocity);

/// Puts a player down at rest, out of any solid. It leaves the triggers of the old place and enters
/// those of the new, meets nothing between, and cannot be hit where it was.
void teleport(TickScratch& scratch, World& world, PlayerId id, Vec3 position,
              std::optional<float> yaw = {});

struct Harm {
    float amount = 0;
    PlayerId by = 0;
    bool staggers = false;
};

/// As a blow with no knock-back: the game may change it, and a roll or a teammate takes none.
void hurt(TickScratch& scratch, World& world, PlayerId id, const Harm& harm);

/// Up to `combat.health`. The dead stay dead.
void heal(TickScratch& scratch, World& world, PlayerId id, float amount);

/// Up to `max_health`, which may be past `combat.health`. 0 or less kills, whatever shields the
/// player. The dead stay dead.
void set_health(TickScratch& scratch, World& world, PlayerId id, float health);
inline constexpr float max_health = 1e6F;

/// 0 is the scene's tuning, and n is `Scene::classes[n - 1]`. The player keeps its share of health.
void set_class(TickScratch& scratch, World& world, PlayerId id, std::uint8_t player_class);

/// Makes a player new at a spawn point, dead or not, and even if its respawn is held.
void respawn(TickScratch& scratch, World& world, PlayerId id);

/// The NPC joins at once, and takes commands from the next tick on. `join.id` is ignored. Returns
/// its id, or 0 if the world is full.
PlayerId add_npc(TickScratch& scratch, World& world, Join join);

/// The NPC leaves as the tick ends.
void remove_npc(TickScratch& scratch, PlayerId id);

}  // namespace footfall

#pragma once

#include "sim/tick/scratch.hpp"

namespace footfall {

/// Removes the players that leave and adds those that join.
void apply_arrivals(TickScratch& scratch, World& world, const TickInput& input);

/// A person goes before the NPCs, and so only in `Phase::arrivals`. An NPC goes last.
void add_player(TickScratch& scratch, World& world, const Join& join);

/// Removes `TickScratch::removed_npcs`.
void dismiss_npcs(TickScratch& scratch, World& world);

/// Puts the player at `index` down, out of any solid and on the ground if that is within `depth`.
void place_player(TickScratch& scratch, World& world, std::size_t index, const Spawn& place,
                  float depth);

void respawn_player(TickScratch& scratch, World& world, std::size_t index);

struct ComingRespawn {
    std::uint32_t ticks_left = 0;
    std::size_t spawn = 0;  ///< The level's spawn point that it will have, if that is vacant.
};

/// The respawn that a dead player's client will predict. Nothing if a game chooses the place.
std::optional<ComingRespawn> coming_respawn(const Scene& scene, const World& world,
                                            const Player& player);

/// Brings the player at `index` back at a free spawn point, if it has been dead for long enough.
void respawn_if_due(TickScratch& scratch, World& world, std::size_t index);

}  // namespace footfall

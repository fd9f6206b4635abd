#pragma once

// The choice of a place to put a foot.

#include <optional>

#include "sim/rules/moves/tick_context.hpp"

namespace footfall {

struct Purchase {
    Foothold foothold;  ///< In the world's axes.
    BodyId support = 0;
    bool as_aimed = true;  ///< Otherwise the aim was out of reach, and this is nearer the player.
};

/// The ground at a place in the stance, found from the hips down to `ik.reach` below the capsule.
std::optional<Purchase> standing_purchase(const Player& player, Vec2 place,
                                          const TickContext& tick);

/// For a foot in mid-stride: near `aim`, with heel and toe on one surface if that can be had, and
/// short of any wall, drop or ledge that the player could not walk over. `to_hip` is the part of
/// the aim that only keeps the foot to its own side.
std::optional<Purchase> striding_purchase(const Player& player, Vec2 aim, Vec2 to_hip,
                                          const TickContext& tick);

/// Whether a player could walk up or down to a place as far off as this one.
bool is_walkable_to(const Player& player, Vec3 place, const Tuning& tuning);

/// Between the world's axes and those in which `Step::foothold` is kept.
Foothold in_world(const Foothold& kept, BodyId support, const Solids& solids);
Foothold on_support(const Foothold& foothold, BodyId support, const Solids& solids);

}  // namespace footfall

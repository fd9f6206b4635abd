#pragma once

// What a game can ask about the world, in any phase of a tick. Each looks at every player once.

#include "sim/tick/scratch.hpp"

namespace footfall {

/// A ray, or with a radius a sphere's way.
struct Cast {
    Vec3 from;
    Vec3 to;
    float radius = 0;
    /// Is never hit. The other players are where this one saw them when it made its last command.
    PlayerId attacker = 0;
    bool solids = true;   ///< Whether it meets the level, its platforms and its props.
    bool players = true;  ///< Whether it meets the living, teammates and those who roll included.
};

struct CastHit {
    Vec3 position;  ///< Of the ray's end or the sphere's centre.
    Vec3 normal;
    float distance = 0;
    PlayerId player = 0;  ///< 0 for a solid.
    BodyId body = 0;      ///< The platform or prop, if it is one.
};

/// The first thing in the way. Both ends must be within `8 * max_coordinate` of the origin.
std::optional<CastHit> cast(const TickScratch& scratch, const World& world, const Cast& query);

struct Sphere {
    Vec3 centre;
    float radius = 0;
    PlayerId seen_by = 0;  ///< As `Cast::attacker`, but it can be found itself.
};

/// The living player of the lowest id above `after` whose capsule the sphere touches, or 0.
PlayerId next_player_in(const TickScratch& scratch, const World& world, const Sphere& sphere,
                        PlayerId after = 0);

/// Whether a living player is in `Level::volumes[volume]`.
bool is_inside(const TickScratch& scratch, const Player& player, std::size_t volume);

}  // namespace footfall

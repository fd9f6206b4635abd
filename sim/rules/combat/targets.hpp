#pragma once

// The players as things to hit, where an attacker saw them.

#include "sim/tick/scratch.hpp"

namespace footfall {

/// Where throws and punches start, and where a lock-on aims.
Vec3 chest_of(const PastPose& pose, const Tuning& tuning);

constexpr bool are_teammates(const Avatar& a, const Avatar& b) {
    return a.team != 0 && a.team == b.team;
}

/// How far back a player's view is believed.
inline std::uint8_t allowed_rewind(std::uint32_t ticks, const Scene& scene) {
    return static_cast<std::uint8_t>(std::min(ticks, scene.max_rewind_ticks()));
}

/// Where a player was `rewind` ticks ago; at 0, where it is now.
PastPose pose_seen(const TickScratch& scratch, const World& world, std::size_t index,
                   std::uint32_t rewind);

/// That pose's chest.
Vec3 chest_seen(const TickScratch& scratch, const World& world, std::size_t index,
                std::uint32_t rewind);

/// The point of a capsule's axis that is nearest to a place.
Vec3 nearest_on_axis(const PastPose& pose, float radius, Vec3 place);

/// Notes where everyone is as this tick ends.
void extend_trails(const TickScratch& scratch, World& world);

/// Gives a player that has just appeared a past in which nothing can hit it.
void clear_trail(const TickScratch& scratch, World& world, std::size_t index);

/// The team that cannot be hurt by an attacker of this team and tuning, or 0.
constexpr std::uint8_t spared_team(std::uint8_t team, const Tuning& tuning) {
    return tuning.combat.friendly_fire != 0 ? 0 : team;
}

/// Not if it is of the spared team, dead, or shielded by its state.
bool can_be_hurt(const Scene& scene, const Player& player, std::uint8_t spared);

/// The living players, by rising index, that may have been in a box `rewind` ticks ago. They last
/// until the crowd's next question.
std::span<const std::uint32_t> players_about(TickScratch& scratch, const World& world,
                                             const Box& box, std::uint32_t rewind);

/// A sphere's way through part of a tick.
struct Strike {
    Vec3 from;
    Vec3 to;
    float radius = 0;
    PlayerId attacker = 0;  ///< Is never hit.
    std::uint32_t rewind = 0;
    /// How much of the tick had passed at `from`; it ends at `to`. 1 makes the strike instant.
    float start = 1;
    std::uint8_t spared = 0;  ///< The team that it passes through.
};

struct Impact {
    Hit hit;
    std::optional<std::size_t> victim;  ///< An index into the players; otherwise a solid was hit.
};

std::optional<Hit> hit_on_solids(const TickScratch& scratch, const Strike& strike);

/// Whether or not it can be hurt.
std::optional<Hit> hit_on_player(const TickScratch& scratch, const World& world, std::size_t index,
                                 const Strike& strike);

/// Whether no solid is between two points.
bool is_in_the_open(const TickScratch& scratch, Vec3 from, Vec3 to);

/// The first solid or player in the way. A player that nothing can hurt is not in the way.
std::optional<Impact> first_impact(TickScratch& scratch, const World& world, const Strike& strike);

}  // namespace footfall

#pragma once

// What any weapon does where it lands.

#include "sim/rules/combat/targets.hpp"

namespace footfall {

/// Who attacks, and with what.
struct Attack {
    PlayerId attacker = 0;
    std::uint8_t weapon = 0;
    const WeaponTuning* keys = nullptr;  ///< Null with an empty hand.
    std::uint8_t rewind = 0;
    std::uint8_t spared = 0;  ///< The team that it passes through.

    Strike along(Vec3 from, Vec3 to, float radius, float start = 1) const {
        return {from, to, radius, attacker, rewind, start, spared};
    }
};

/// With what the player holds.
Attack attack_by(const Scene& scene, const Player& player, std::uint32_t rewind);
Attack attack_by(const Scene& scene, const Projectile& shot);

/// The id of an impact's victim, or 0.
PlayerId victim_of(const World& world, const std::optional<Impact>& impact);

/// Notes an impact for the game, and the blow of a weapon that travelled along `direction`.
void strike_at(TickScratch& scratch, const World& world, const Attack& attack, Vec3 place,
               const Impact& impact, Vec2 direction);

/// Shoves a prop as a projectile that strikes a point of it with this velocity does.
void knock_prop(TickScratch& scratch, std::uint32_t prop, Vec3 point, Vec3 velocity);

/// The splash of a weapon that has one: blows to the players in the open, and shoves to the props.
void burst(TickScratch& scratch, World& world, const Attack& attack, Vec3 centre);

}  // namespace footfall

#include "sim/rules/combat/aim.hpp"

#include "sim/math/angle.hpp"
#include "sim/rules/combat/decks.hpp"
#include "sim/rules/combat/lock_on.hpp"

namespace footfall {
namespace {

/// A throw on a turning deck is traced in chords of this many seconds, and in this many at most.
constexpr float chord_seconds = 0.05F;
constexpr int max_chords = 60;

/// Toward what the look meets from the chest. Where the hand is blocked, or is already past that
/// point, the throw leaves from the chest.
Vec3 aim_at_look(TickScratch& scratch, const World& world, const Attack& attack, Vec3 chest,
                 Vec3 look, Release& release) {
    const Vec3 far = chest + look * max_sight;
    const std::optional<Impact> seen = first_impact(scratch, world, attack.along(chest, far, 0));
    const Vec3 mark = seen ? lerp(chest, far, seen->hit.fraction) : far;
    if (release.impact || dot(mark - release.position, look) <= attack.keys->radius) {
        release = {chest};
    }
    const Vec3 way = mark - release.position;
    return seen ? aim_at(way, *attack.keys, look) : normalized(way, look);
}

/// What a deck adds to a throw, so that it arrives where it would if the deck stood still. The
/// parts of a turning deck move differently, so this is the velocity of the part that it is bound
/// for.
Vec3 velocity_from_deck(TickScratch& scratch, const World& world, const Attack& attack, BodyId deck,
                        const Release& release) {
    const auto place_after = [&](float seconds) {
        return release.position +
               (release.velocity - upward(attack.keys->gravity * seconds / 2)) * seconds;
    };
    const float tick = scratch.scene.tick_seconds();
    for (int chord = 0; chord < max_chords && scratch.solids.coming_turn(deck) != 0; ++chord) {
        const float start = static_cast<float>(chord) * chord_seconds;
        const Strike strike = attack.along(place_after(start), place_after(start + chord_seconds),
                                           attack.keys->radius);
        if (const std::optional<Impact> impact = first_impact(scratch, world, strike)) {
            const BodyId met = impact->victim ? deck_of(scratch, world.players[*impact->victim])
                                              : impact->hit.body;
            if (met != deck) {
                break;
            }
            const float seconds = std::max(tick, start + chord_seconds * impact->hit.fraction);
            const Vec3 mark =
                impact->victim ? pose_seen(scratch, world, *impact->victim, attack.rewind).position
                               : place_after(seconds);
            return deck_velocity(scratch, deck, mark, seconds);
        }
    }
    return deck_velocity(scratch, deck, release.position, tick);
}

}  // namespace

Vec3 hand_of(Vec3 chest, float yaw, const Tuning& tuning) {
    const Vec2 facing = heading(yaw);
    return chest + with_height(to_the_right(facing) * tuning.combat.hand_right +
                                   facing * tuning.combat.hand_forward,
                               0);
}

Vec3 aim_at(Vec3 way, const WeaponTuning& weapon, Vec3 fallback) {
    const float far = length(horizontal(way));
    const float bend = weapon.gravity / square(weapon.speed);
    const float lift = bend * square(far) + 2 * way.y;
    const float root = 1 - bend * lift;
    const float rise = root >= 0 ? lift / (1 + std::sqrt(root)) : std::max(far, way.y);
    return normalized(with_height(horizontal(way), rise), fallback);
}

Release release_of(TickScratch& scratch, const World& world, std::size_t index,
                   const Command& command) {
    const Player& player = world.players[index];
    const Tuning& tuning = scratch.scene.tuning_of(player);
    const Attack attack = attack_by(scratch.scene, player, command.rewind);
    const Vec3 chest = chest_seen(scratch, world, index, 0);
    const Vec3 hand = hand_of(chest, present_yaw(scratch, player), tuning);
    Release release{
        .impact = first_impact(scratch, world, attack.along(chest, hand, attack.keys->radius))};
    release.position = release.impact ? lerp(chest, hand, release.impact->hit.fraction) : hand;

    Vec3 direction = look_direction(command);
    if (const std::optional<std::size_t> target = target_index(world, player)) {
        const Vec3 mark = chest_seen(scratch, world, *target, attack.rewind);
        direction = aim_at(mark - release.position, *attack.keys, direction);
    } else if (tuning.combat.aim_at_look != 0) {
        direction = aim_at_look(scratch, world, attack, chest, direction, release);
    }
    release.velocity = direction * attack.keys->speed;
    if (const BodyId deck = deck_of(scratch, player); deck != 0) {
        release.velocity += velocity_from_deck(scratch, world, attack, deck, release);
    }
    return release;
}

}  // namespace footfall

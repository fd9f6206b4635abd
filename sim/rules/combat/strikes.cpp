#include "sim/rules/combat/strikes.hpp"

#include "sim/math/angle.hpp"
#include "sim/rules/combat/attack.hpp"
#include "sim/rules/combat/decks.hpp"
#include "sim/rules/combat/lock_on.hpp"

namespace footfall {
namespace {

constexpr float usual_hitscan_range = 100;
constexpr float usual_melee_range = 1.5F;

/// From the chest toward the lock's target, and with none as given.
Vec3 aim_of(const TickScratch& scratch, const World& world, const Player& player, Vec3 chest,
            std::uint32_t rewind, Vec3 direction) {
    const std::optional<std::size_t> target = target_index(world, player);
    return target ? normalized(chest_seen(scratch, world, *target, rewind) - chest, direction)
                  : direction;
}

Vec3 facing_of(const TickScratch& scratch, const Player& player) {
    return with_height(heading(present_yaw(scratch, player)), 0);
}

/// A reach is that of the front of the fist or the blade.
Strike thrust(const Attack& attack, Vec3 chest, Vec3 direction, float reach, float radius) {
    return attack.along(chest, chest + direction * std::max(0.001F, reach - radius), radius);
}

/// The direction within an arc about `middle` that comes nearest to `way`.
Vec3 nearest_in_arc(Vec3 middle, float arc, Vec3 way) {
    const float yaw = yaw_of(horizontal(middle));
    const float aside = std::clamp(wrapped(yaw_of(horizontal(way)) - yaw), -arc / 2, arc / 2);
    // A swing dips or rises to meet one who crouches or stands on a step.
    constexpr float most_tilt = 45;
    const float pitch = pitch_of(middle);
    return heading(yaw + aside, std::clamp(pitch_of(way), pitch - most_tilt, pitch + most_tilt));
}

}  // namespace

float range_of(const WeaponTuning& weapon) {
    const float usual = weapon.hitscan != 0 ? usual_hitscan_range : usual_melee_range;
    return weapon.range > 0 ? weapon.range : usual;
}

Strike punch_of(const TickScratch& scratch, const World& world, const Player& player,
                std::uint32_t rewind) {
    const Tuning& tuning = scratch.scene.tuning_of(player);
    const Vec3 chest = chest_of(present_pose(scratch, player), tuning);
    return thrust(attack_by(scratch.scene, player, rewind), chest,
                  aim_of(scratch, world, player, chest, rewind, facing_of(scratch, player)),
                  tuning.punch.reach, tuning.punch.radius);
}

void strike_punch(TickScratch& scratch, World& world, const Player& player,
                  const Command& command) {
    const auto& punch = scratch.scene.tuning_of(player).punch;
    const Strike strike =
        punch_of(scratch, world, player, allowed_rewind(command.rewind, scratch.scene));
    const std::optional<Impact> impact = first_impact(scratch, world, strike);
    const Vec3 place = lerp(strike.from, strike.to, impact ? impact->hit.fraction : 1);
    if (impact) {
        const WeaponTuning fist{.damage = punch.damage, .knockback = punch.knockback};
        strike_at(scratch, world, {player.id, 0, &fist}, place, *impact,
                  horizontal(strike.to - strike.from));
    }
    world.events.push_back({EventType::punch, player.id, place, victim_of(world, impact)});
}

void sweep_melee(TickScratch& scratch, World& world, std::size_t index, const Command& command) {
    const Player& player = world.players[index];
    const Attack attack = attack_by(scratch.scene, player, command.rewind);
    const WeaponTuning& weapon = *attack.keys;
    const float range = range_of(weapon);
    const Vec3 chest = chest_seen(scratch, world, index, 0);
    const Vec3 middle =
        aim_of(scratch, world, player, chest, attack.rewind, facing_of(scratch, player));
    Event event{EventType::swing, player.id, chest + middle * range, 0, attack.weapon};
    float nearest = 2;
    for (const std::uint32_t other :
         players_about(scratch, world, grown({chest, chest}, range), attack.rewind)) {
        const Player& victim = world.players[other];
        if (other == index || !can_be_hurt(scratch.scene, victim, attack.spared)) {
            continue;
        }
        const Vec3 mark = nearest_on_axis(pose_seen(scratch, world, other, attack.rewind),
                                          scratch.scene.tuning_of(victim).capsule.radius, chest);
        const Strike strike = thrust(
            attack, chest, nearest_in_arc(middle, weapon.arc, mark - chest), range, weapon.radius);
        const std::optional<Hit> hit = hit_on_player(scratch, world, other, strike);
        if (!hit || !is_in_the_open(scratch, chest, mark)) {
            continue;
        }
        strike_at(scratch, world, attack, lerp(strike.from, strike.to, hit->fraction),
                  {*hit, other}, horizontal(mark - chest));
        if (hit->fraction < nearest) {
            nearest = hit->fraction;
            event.other = victim.id;
        }
    }
    world.events.push_back(event);
}

void fire_hitscan(TickScratch& scratch, World& world, std::size_t index, const Command& command) {
    const Player& player = world.players[index];
    const Attack attack = attack_by(scratch.scene, player, command.rewind);
    const WeaponTuning& weapon = *attack.keys;
    const Vec3 chest = chest_seen(scratch, world, index, 0);
    const Vec3 direction =
        aim_of(scratch, world, player, chest, attack.rewind, look_direction(command));
    const Strike strike = thrust(attack, chest, direction, range_of(weapon), weapon.radius);
    const std::optional<Impact> impact = first_impact(scratch, world, strike);
    const Vec3 end = lerp(strike.from, strike.to, impact ? impact->hit.fraction : 1);
    world.events.push_back(
        {EventType::shot, player.id, end, victim_of(world, impact), attack.weapon});
    if (!impact) {
        return;
    }
    strike_at(scratch, world, attack, end, *impact, horizontal(direction));
    if (const std::optional<std::uint32_t> prop = scratch.solids.prop_index(impact->hit.body)) {
        knock_prop(scratch, *prop, end - impact->hit.normal * weapon.radius,
                   direction * weapon.speed);
    }
    burst(scratch, world, attack, end);
}

}  // namespace footfall

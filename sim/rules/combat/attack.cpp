#include "sim/rules/combat/attack.hpp"

namespace footfall {
namespace {

/// A burst on a surface must not count as behind it.
constexpr float least_clearance = 0.002F;

/// Cover must hide the head, the feet and the part that is nearest.
bool is_exposed(const TickScratch& scratch, const PastPose& pose, float radius, Vec3 centre) {
    return std::ranges::any_of(std::array{0.0F, 1e6F, -1e6F}, [&](float rise) {
        const Vec3 part = nearest_on_axis(pose, radius, centre + upward(rise));
        return is_in_the_open(scratch, centre + normalized(part - centre) * least_clearance, part);
    });
}

void splash_player(TickScratch& scratch, const World& world, const Attack& attack, Vec3 centre,
                   std::size_t index) {
    const Player& player = world.players[index];
    const WeaponTuning& weapon = *attack.keys;
    const bool own = player.id == attack.attacker;
    const PastPose pose = pose_seen(scratch, world, index, own ? 0 : attack.rewind);
    const float radius = scratch.scene.tuning_of(player).capsule.radius;
    const float gap = length(nearest_on_axis(pose, radius, centre) - centre) - radius;
    const float strength = 1 - std::max(gap, 0.0F) / weapon.splash_radius;
    if (strength <= 0 || pose.height <= 0 || (own && weapon.splash_self == 0) ||
        !can_be_hurt(scratch.scene, player, own ? 0 : attack.spared) ||
        !is_exposed(scratch, pose, radius, centre)) {
        return;
    }
    const Vec3 middle = pose.position + upward(pose.height / 2);
    const Vec3 push = normalized(middle - centre) * (weapon.splash_knockback * strength);
    scratch.blows.push_back(
        {.victim = index,
         .attacker = attack.attacker,
         .place = middle,
         .direction = horizontal(middle - centre),
         .damage = weapon.splash_damage * strength * (own ? weapon.splash_self : 1),
         .knockback = length(horizontal(push)),
         .lift = push.y,
         .weapon = attack.weapon,
         .staggers = weapon.no_stagger == 0 && !own});
}

void splash_props(TickScratch& scratch, const World& world, const WeaponTuning& weapon,
                  Vec3 centre) {
    const Scene& scene = scratch.scene;
    for (std::uint32_t i = 0; i < world.props.size(); ++i) {
        const Vec3 place = world.props[i].position;
        const Vec3 away = normalized(place - centre);
        const float strength = 1 - length(place - centre) / weapon.splash_radius;
        if (strength <= 0) {
            continue;
        }
        const auto hit = hit_on_solids(scratch, {centre + away * least_clearance, place});
        if (!hit || scratch.solids.prop_index(hit->body) == i) {
            // What a player could push flies as a player does, and what is heavier flies slower.
            const float mass = std::min(scene.level->props[i].mass, scene.tuning.prop.push_mass);
            scratch.shoves.push_back(
                {i, place, away * (mass * weapon.splash_knockback * strength)});
        }
    }
}

}  // namespace

Attack attack_by(const Scene& scene, const Player& player, std::uint32_t rewind) {
    const Tuning& tuning = scene.tuning_of(player);
    return {player.id, player.weapon,
            player.weapon != 0 ? &tuning.weapons.at(player.weapon - 1) : nullptr,
            allowed_rewind(rewind, scene), spared_team(player.team, tuning)};
}

Attack attack_by(const Scene& scene, const Projectile& shot) {
    const Tuning& tuning = scene.tuning_of(shot.player_class);
    return {shot.owner, shot.weapon, &tuning.weapons.at(shot.weapon - 1),
            allowed_rewind(shot.rewind, scene), spared_team(shot.team, tuning)};
}

PlayerId victim_of(const World& world, const std::optional<Impact>& impact) {
    return impact && impact->victim ? world.players[*impact->victim].id : 0;
}

void strike_at(TickScratch& scratch, const World& world, const Attack& attack, Vec3 place,
               const Impact& impact, Vec2 direction) {
    if (scratch.game != nullptr) {
        scratch.impacts.push_back({attack.attacker, victim_of(world, impact), attack.weapon, place,
                                   impact.hit.normal, impact.hit.body});
    }
    if (impact.victim) {
        const WeaponTuning& weapon = *attack.keys;
        scratch.blows.push_back({*impact.victim, attack.attacker, place, direction, weapon.damage,
                                 weapon.knockback, 0, attack.weapon, weapon.no_stagger == 0});
    }
}

void knock_prop(TickScratch& scratch, std::uint32_t prop, Vec3 point, Vec3 velocity) {
    // The two share the projectile's momentum, so a light prop never outruns it.
    const float own = scratch.scene.tuning.prop.knock_mass;
    const float other = scratch.scene.level->props[prop].mass;
    scratch.shoves.push_back({prop, point, velocity * (own * other / (own + other))});
}

void burst(TickScratch& scratch, World& world, const Attack& attack, Vec3 centre) {
    const float radius = attack.keys->splash_radius;
    if (radius == 0) {
        return;
    }
    world.events.push_back(
        {EventType::explosion, attack.attacker, centre, 0, attack.weapon, radius});
    for (const std::uint32_t index :
         players_about(scratch, world, grown({centre, centre}, radius), attack.rewind)) {
        splash_player(scratch, world, attack, centre, index);
    }
    if (attack.keys->splash_knockback > 0) {
        splash_props(scratch, world, *attack.keys, centre);
    }
}

}  // namespace footfall

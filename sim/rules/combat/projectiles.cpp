#include "sim/rules/combat/projectiles.hpp"

#include "sim/math/angle.hpp"
#include "sim/rules/combat/lock_on.hpp"
#include "sim/rules/combat/targets.hpp"

namespace footfall {
namespace {

/// What is left of a tick after this many bounces in it is skipped.
constexpr int max_bounces_in_a_tick = 4;

const WeaponTuning& weapon_of(const Projectile& shot, const Stage& stage) {
    return stage.scene.tuning.weapons.at(shot.weapon - 1);
}

void announce(World& world, EventType type, const Projectile& shot, PlayerId other = 0) {
    world.events.push_back({type, shot.owner, shot.position, other, shot.id});
}

/// The direction of the lower arc through a point, or of the longest throw if it is out of reach.
Vec3 aim_at(Vec3 way, const WeaponTuning& weapon, Vec3 fallback) {
    const float far = length(horizontal(way));
    const float bend = weapon.gravity / square(weapon.speed);
    const float lift = bend * square(far) + 2 * way.y;
    const float root = 1 - bend * lift;
    const float rise = root >= 0 ? lift / (1 + std::sqrt(root)) : std::max(far, way.y);
    return normalized(with_height(horizontal(way), rise), fallback);
}

void knock_prop(Stage& stage, const Projectile& shot, const Hit& hit) {
    if (const std::optional<std::uint32_t> prop = stage.solids.prop_index(hit.body)) {
        // The two share the projectile's momentum, so a light prop never outruns it.
        const float own = stage.scene.tuning.prop.knock_mass;
        const float other = stage.scene.level->props[*prop].mass;
        stage.shoves.push_back({*prop, shot.position - hit.normal * weapon_of(shot, stage).radius,
                                shot.velocity * (own * other / (own + other))});
    }
}

void end_on(Stage& stage, World& world, const Projectile& shot, const Impact& impact) {
    const WeaponTuning& weapon = weapon_of(shot, stage);
    announce(world, EventType::projectile_hit, shot,
             impact.victim ? world.players[*impact.victim].id : 0);
    if (impact.victim) {
        stage.blows.push_back({*impact.victim, shot.owner, shot.position, horizontal(shot.velocity),
                               weapon.damage, weapon.knockback});
    } else {
        knock_prop(stage, shot, impact.hit);
    }
}

void bounce(Stage& stage, World& world, Projectile& shot, const Hit& hit) {
    knock_prop(stage, shot, hit);
    const Vec3 surface = stage.solids.coming_travel(hit.body, shot.position) *
                         static_cast<float>(stage.scene.tick_rate);
    const float into = std::min(0.0F, dot(shot.velocity - surface, hit.normal));
    shot.velocity -= hit.normal * (into * (1 + weapon_of(shot, stage).restitution));
    ++shot.bounces;
    announce(world, EventType::projectile_bounce, shot);
}

/// Returns whether the projectile flies on.
bool fly(Stage& stage, World& world, Projectile& shot) {
    const WeaponTuning& weapon = weapon_of(shot, stage);
    const std::uint32_t rewind = allowed_rewind(shot.rewind, stage.scene);
    float elapsed = 0;
    for (int leg = 0; leg < max_bounces_in_a_tick; ++leg) {
        const float seconds = (1 - elapsed) * stage.scene.tick_seconds();
        const Vec3 pull = upward(-weapon.gravity * seconds);
        const Vec3 end = shot.position + (shot.velocity + pull / 2) * seconds;
        const std::optional<Impact> impact = first_impact(
            stage, world, {shot.position, end, weapon.radius, shot.owner, rewind, elapsed});
        if (!impact) {
            shot.position = end;
            shot.velocity += pull;
            break;
        }
        shot.position = lerp(shot.position, end, impact->hit.fraction);
        shot.velocity += pull * impact->hit.fraction;
        if (impact->victim || static_cast<float>(shot.bounces) >= weapon.bounces) {
            end_on(stage, world, shot, *impact);
            return false;
        }
        bounce(stage, world, shot, impact->hit);
        elapsed += (1 - elapsed) * impact->hit.fraction;
    }
    return ++shot.age_ticks < weapon.lifetime.ticks;
}

}  // namespace

void throw_projectile(Stage& stage, World& world, std::size_t index, const Command& command) {
    Player& player = world.players[index];
    const Tuning& tuning = stage.scene.tuning;
    Projectile shot{
        .id = world.next_projectile_id++,
        .owner = player.id,
        .weapon = player.weapon,
        .rewind = allowed_rewind(command.rewind, stage.scene),
        .serial = ++player.throws,
    };
    const WeaponTuning& weapon = weapon_of(shot, stage);

    const Vec2 facing = heading(player.yaw);
    const Vec3 chest = chest_of(pose_of(player), tuning);
    const Vec3 hand = chest + with_height(to_the_right(facing) * tuning.combat.hand_right +
                                              facing * tuning.combat.hand_forward,
                                          0);
    const std::optional<Impact> impact =
        first_impact(stage, world, {chest, hand, weapon.radius, player.id, shot.rewind});
    shot.position = impact ? lerp(chest, hand, impact->hit.fraction) : hand;

    Vec3 direction = look_direction(command);
    if (const std::optional<std::size_t> target = target_index(world, player)) {
        const Vec3 mark = chest_of(pose_seen(stage, world, *target, shot.rewind), tuning);
        direction = aim_at(mark - shot.position, weapon, direction);
    }
    shot.velocity = direction * weapon.speed;

    announce(world, EventType::projectile_spawn, shot);
    if (impact) {
        end_on(stage, world, shot, *impact);
        return;
    }
    if (world.projectiles.size() >= max_projectiles) {
        world.projectiles.erase(world.projectiles.begin());
    }
    world.projectiles.push_back(shot);
}

void fly_projectiles(Stage& stage, World& world) {
    std::size_t kept = 0;
    for (Projectile shot : world.projectiles) {
        if (fly(stage, world, shot)) {
            world.projectiles[kept++] = shot;
        }
    }
    world.projectiles.resize(kept);
}

}  // namespace footfall

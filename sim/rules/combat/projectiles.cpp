#include "sim/rules/combat/projectiles.hpp"

#include "sim/math/angle.hpp"
#include "sim/rules/combat/lock_on.hpp"
#include "sim/rules/combat/targets.hpp"

namespace footfall {
namespace {

/// What is left of a tick after this many bounces in it is skipped.
constexpr int max_bounces_in_a_tick = 4;

const WeaponTuning& weapon_of(const Projectile& shot, const TickScratch& scratch) {
    return scratch.scene.tuning.weapons.at(shot.weapon - 1);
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

void knock_prop(TickScratch& scratch, const Projectile& shot, const Hit& hit) {
    if (const std::optional<std::uint32_t> prop = scratch.solids.prop_index(hit.body)) {
        // The two share the projectile's momentum, so a light prop never outruns it.
        const float own = scratch.scene.tuning.prop.knock_mass;
        const float other = scratch.scene.level->props[*prop].mass;
        scratch.shoves.push_back({*prop,
                                  shot.position - hit.normal * weapon_of(shot, scratch).radius,
                                  shot.velocity * (own * other / (own + other))});
    }
}

void end_on(TickScratch& scratch, World& world, const Projectile& shot, const Impact& impact) {
    const WeaponTuning& weapon = weapon_of(shot, scratch);
    announce(world, EventType::projectile_hit, shot,
             impact.victim ? world.players[*impact.victim].id : 0);
    if (impact.victim) {
        scratch.blows.push_back({*impact.victim, shot.owner, shot.position,
                                 horizontal(shot.velocity), weapon.damage, weapon.knockback});
    } else {
        knock_prop(scratch, shot, impact.hit);
    }
}

void bounce(TickScratch& scratch, World& world, Projectile& shot, const Hit& hit) {
    knock_prop(scratch, shot, hit);
    const Vec3 surface = scratch.solids.coming_travel(hit.body, shot.position) *
                         static_cast<float>(scratch.scene.tick_rate);
    const float into = std::min(0.0F, dot(shot.velocity - surface, hit.normal));
    shot.velocity -= hit.normal * (into * (1 + weapon_of(shot, scratch).restitution));
    ++shot.bounces;
    announce(world, EventType::projectile_bounce, shot);
}

/// Returns whether the projectile flies on.
bool fly(TickScratch& scratch, World& world, Projectile& shot) {
    const WeaponTuning& weapon = weapon_of(shot, scratch);
    const std::uint32_t rewind = allowed_rewind(shot.rewind, scratch.scene);
    float elapsed = 0;
    for (int leg = 0; leg < max_bounces_in_a_tick; ++leg) {
        const float seconds = (1 - elapsed) * scratch.scene.tick_seconds();
        const Vec3 pull = upward(-weapon.gravity * seconds);
        const Vec3 end = shot.position + (shot.velocity + pull / 2) * seconds;
        const std::optional<Impact> impact = first_impact(
            scratch, world, {shot.position, end, weapon.radius, shot.owner, rewind, elapsed});
        if (!impact) {
            shot.position = end;
            shot.velocity += pull;
            break;
        }
        shot.position = lerp(shot.position, end, impact->hit.fraction);
        shot.velocity += pull * impact->hit.fraction;
        if (impact->victim || static_cast<float>(shot.bounces) >= weapon.bounces) {
            end_on(scratch, world, shot, *impact);
            return false;
        }
        bounce(scratch, world, shot, impact->hit);
        elapsed += (1 - elapsed) * impact->hit.fraction;
    }
    return ++shot.age_ticks < weapon.lifetime.ticks;
}

}  // namespace

void throw_projectile(TickScratch& scratch, World& world, std::size_t index,
                      const Command& command) {
    Player& player = world.players[index];
    const Tuning& tuning = scratch.scene.tuning;
    Projectile shot{
        .id = world.next_projectile_id++,
        .owner = player.id,
        .weapon = player.weapon,
        .rewind = allowed_rewind(command.rewind, scratch.scene),
        .serial = ++player.throws,
    };
    const WeaponTuning& weapon = weapon_of(shot, scratch);

    const Vec2 facing = heading(player.yaw);
    const Vec3 chest = chest_of(pose_of(player), tuning);
    const Vec3 hand = chest + with_height(to_the_right(facing) * tuning.combat.hand_right +
                                              facing * tuning.combat.hand_forward,
                                          0);
    const std::optional<Impact> impact =
        first_impact(scratch, world, {chest, hand, weapon.radius, player.id, shot.rewind});
    shot.position = impact ? lerp(chest, hand, impact->hit.fraction) : hand;

    Vec3 direction = look_direction(command);
    if (const std::optional<std::size_t> target = target_index(world, player)) {
        const Vec3 mark = chest_of(pose_seen(scratch, world, *target, shot.rewind), tuning);
        direction = aim_at(mark - shot.position, weapon, direction);
    }
    shot.velocity = direction * weapon.speed;

    announce(world, EventType::projectile_spawn, shot);
    if (impact) {
        end_on(scratch, world, shot, *impact);
        return;
    }
    if (world.projectiles.size() >= max_projectiles) {
        world.projectiles.erase(world.projectiles.begin());
    }
    world.projectiles.push_back(shot);
}

void fly_projectiles(TickScratch& scratch, World& world) {
    std::size_t kept = 0;
    for (Projectile shot : world.projectiles) {
        if (fly(scratch, world, shot)) {
            world.projectiles[kept++] = shot;
        }
    }
    world.projectiles.resize(kept);
}

}  // namespace footfall

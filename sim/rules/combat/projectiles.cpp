#include "sim/rules/combat/projectiles.hpp"

#include "sim/rules/combat/aim.hpp"
#include "sim/rules/combat/decks.hpp"

namespace footfall {
namespace {

/// What is left of a tick after this many bounces in it is skipped.
constexpr int max_bounces_in_a_tick = 4;
/// The least upward part of the normal of a surface that a projectile can lie on.
constexpr float level_enough = 0.5F;

void announce(World& world, EventType type, const Projectile& shot, PlayerId other = 0) {
    world.events.push_back({type, shot.owner, shot.position, other, shot.id});
}

void knock_if_prop(TickScratch& scratch, const World& world, const Projectile& shot, float radius,
                   const Hit& hit) {
    if (const std::optional<std::uint32_t> prop = scratch.solids.prop_index(hit.body)) {
        const bool relative = scratch.scene.tuning.rules.has(Correction::platform_frame);
        knock_prop(scratch, *prop, shot.position - hit.normal * radius,
                   relative ? shot.velocity - world.props[*prop].velocity : shot.velocity);
    }
}

void end_on(TickScratch& scratch, World& world, const Projectile& shot, const Impact& impact) {
    const Attack attack = attack_by(scratch.scene, shot);
    announce(world, EventType::projectile_hit, shot, victim_of(world, impact));
    const BodyId deck = impact.victim ? deck_of(scratch, world.players[*impact.victim]) : 0;
    const Vec3 carried = deck_velocity(scratch, deck, shot.position, scratch.scene.tick_seconds());
    strike_at(scratch, world, attack, shot.position, impact, horizontal(shot.velocity - carried));
    knock_if_prop(scratch, world, shot, attack.keys->radius, impact.hit);
}

Vec3 surface_velocity(const TickScratch& scratch, BodyId body, Vec3 place) {
    return scratch.solids.coming_travel(body, place) * static_cast<float>(scratch.scene.tick_rate);
}

void bounce(TickScratch& scratch, World& world, Projectile& shot, const WeaponTuning& weapon,
            const Hit& hit) {
    knock_if_prop(scratch, world, shot, weapon.radius, hit);
    const Vec3 surface = surface_velocity(scratch, hit.body, shot.position);
    const float into = std::min(0.0F, dot(shot.velocity - surface, hit.normal));
    shot.velocity -= hit.normal * (into * (1 + weapon.restitution));
    // With a fuse, its last bounce is the one that finds ground to lie on.
    if (static_cast<float>(shot.bounces) < weapon.bounces) {
        ++shot.bounces;
    } else if (hit.normal.y >= level_enough) {
        ++shot.bounces;
        shot.rests_on = hit.body;
    }
    announce(world, EventType::projectile_bounce, shot);
}

/// Moves a projectile along with a body, through a share of the tick.
void carry(const TickScratch& scratch, Projectile& shot, BodyId body, float share) {
    shot.velocity = surface_velocity(scratch, body, shot.position);
    shot.position += shot.velocity * (share * scratch.scene.tick_seconds());
}

/// Returns whether the projectile flies on.
bool fly(TickScratch& scratch, World& world, Projectile& shot, const Attack& attack) {
    const WeaponTuning& weapon = *attack.keys;
    float elapsed = 0;
    for (int leg = 0; leg < max_bounces_in_a_tick && !is_resting(shot, weapon); ++leg) {
        const float seconds = (1 - elapsed) * scratch.scene.tick_seconds();
        const Vec3 pull = upward(-weapon.gravity * seconds);
        const Vec3 end = shot.position + (shot.velocity + pull / 2) * seconds;
        const std::optional<Impact> impact =
            first_impact(scratch, world, attack.along(shot.position, end, weapon.radius, elapsed));
        if (!impact) {
            shot.position = end;
            shot.velocity += pull;
            break;
        }
        shot.position = lerp(shot.position, end, impact->hit.fraction);
        shot.velocity += pull * impact->hit.fraction;
        elapsed += (1 - elapsed) * impact->hit.fraction;
        const bool spent = static_cast<float>(shot.bounces) >= weapon.bounces && weapon.fuse == 0;
        if (impact->victim || spent) {
            end_on(scratch, world, shot, *impact);
            // Its burst is judged where the deck ends the tick, as its victims are.
            carry(scratch, shot,
                  impact->victim ? deck_of(scratch, world.players[*impact->victim])
                                 : impact->hit.body,
                  looks_ahead(scratch) ? 1 - elapsed : 0);
            return false;
        }
        bounce(scratch, world, shot, weapon, impact->hit);
    }
    if (is_resting(shot, weapon)) {
        carry(scratch, shot, shot.rests_on, 1 - elapsed);
    }
    if (++shot.age_ticks < weapon.lifetime.ticks) {
        return true;
    }
    strike_at(scratch, world, attack, shot.position, {}, {});
    return false;
}

}  // namespace

void throw_projectile(TickScratch& scratch, World& world, std::size_t index,
                      const Command& command) {
    const Release release = release_of(scratch, world, index, command);
    Player& player = world.players[index];
    const Projectile shot{
        .id = world.next_projectile_id++,
        .owner = player.id,
        .position = release.position,
        .velocity = release.velocity,
        .weapon = player.weapon,
        .rewind = allowed_rewind(command.rewind, scratch.scene),
        .serial = ++player.throws,
        .team = player.team,
        .player_class = player.player_class,
    };
    announce(world, EventType::projectile_spawn, shot);
    const Attack attack = attack_by(scratch.scene, shot);
    if (release.impact && (release.impact->victim || attack.keys->fuse == 0)) {
        end_on(scratch, world, shot, *release.impact);
        burst(scratch, world, attack, shot.position);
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
        const Attack attack = attack_by(scratch.scene, shot);
        if (fly(scratch, world, shot, attack)) {
            world.projectiles[kept++] = shot;
        } else {
            burst(scratch, world, attack, shot.position);
        }
    }
    world.projectiles.resize(kept);
}

}  // namespace footfall

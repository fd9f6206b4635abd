#include "sim/rules/combat/targets.hpp"

#include "sim/rules/combat/decks.hpp"
#include "sim/rules/moves/state_rules.hpp"

namespace footfall {
namespace {

std::size_t trail_slot(const TickScratch& scratch, const World& world, std::size_t index,
                       std::uint32_t rewind) {
    const std::uint32_t length = scratch.scene.trail_ticks();
    return index * length + (world.tick + length - rewind) % length;
}

/// In the world's axes, with its deck as it is now, or `ahead` by the coming tick.
PastPose in_world(const TickScratch& scratch, const TrailPose& pose, bool ahead) {
    if (!scratch.solids.is_platform(pose.deck)) {
        return pose;
    }
    return {placed(pose.position, scratch.solids.platform_pose(pose.deck, ahead)), pose.height};
}

/// Where a player was a tick before `pose_seen`.
Vec3 place_before(const TickScratch& scratch, const World& world, std::size_t index,
                  std::uint32_t rewind, Vec3 after) {
    if (scratch.predicting) {
        return world.players[index].position;
    }
    const TrailPose& before = world.trails[trail_slot(scratch, world, index, rewind + 1)];
    // Seen from now, a step on or off a deck is a leap by all that the deck has travelled since.
    const bool leaps =
        rewind > 0 && before.deck != world.trails[trail_slot(scratch, world, index, rewind)].deck;
    return leaps ? after : in_world(scratch, before, false).position;
}

/// How far from a strike the crowd must be searched, since the crowd is of the tick's start.
float search_margin(TickScratch& scratch, const World& world, std::uint32_t rewind) {
    std::optional<float>& known = rewind == 0 ? scratch.drift : scratch.trail_drift;
    if (!known) {
        const std::size_t ticks =
            rewind == 0 || scratch.predicting ? 0 : scratch.scene.trail_ticks();
        float farthest = 0;
        for (std::size_t i = 0; i < scratch.crowd.size(); ++i) {
            const auto measure = [&, start = scratch.crowd.pose(i).position](Vec3 place) {
                farthest = std::max(farthest, length_squared(horizontal(place - start)));
            };
            measure(present_pose(scratch, world.players[i]).position);
            for (std::size_t slot = i * ticks; slot < (i + 1) * ticks; ++slot) {
                const TrailPose& pose = world.trails[slot];
                measure(in_world(scratch, pose, false).position);
                if (pose.deck != 0) {
                    measure(in_world(scratch, pose, true).position);
                }
            }
        }
        known = std::sqrt(farthest) + 0.01F;
    }
    return *known;
}

}  // namespace

Vec3 chest_of(const PastPose& pose, const Tuning& tuning) {
    const float radius = tuning.capsule.radius;
    return pose.position +
           upward(std::max(radius, std::min(tuning.combat.hand_up, pose.height - radius)));
}

PastPose pose_seen(const TickScratch& scratch, const World& world, std::size_t index,
                   std::uint32_t rewind) {
    if (rewind == 0 || scratch.predicting) {
        return present_pose(scratch, world.players[index]);
    }
    return in_world(scratch, world.trails[trail_slot(scratch, world, index, rewind)],
                    looks_ahead(scratch));
}

Vec3 chest_seen(const TickScratch& scratch, const World& world, std::size_t index,
                std::uint32_t rewind) {
    return chest_of(pose_seen(scratch, world, index, rewind),
                    scratch.scene.tuning_of(world.players[index]));
}

Vec3 nearest_on_axis(const PastPose& pose, float radius, Vec3 place) {
    const float top = std::max(radius, pose.height - radius);
    return pose.position + upward(std::clamp(place.y - pose.position.y, radius, top));
}

void extend_trails(const TickScratch& scratch, World& world) {
    const std::size_t first = trail_slot(scratch, world, 0, 0);
    const std::size_t length = scratch.scene.trail_ticks();
    for (std::size_t i = 0; i < world.players.size(); ++i) {
        TrailPose pose{pose_of(world.players[i]), deck_of(scratch, world.players[i])};
        if (pose.deck != 0) {
            pose.position =
                relative_to(pose.position, scratch.solids.platform_pose(pose.deck, false));
        }
        world.trails[first + i * length] = pose;
    }
}

void clear_trail(const TickScratch& scratch, World& world, std::size_t index) {
    if (!scratch.predicting) {
        const std::size_t length = scratch.scene.trail_ticks();
        std::ranges::fill(std::span{world.trails}.subspan(index * length, length),
                          TrailPose{{world.players[index].position, 0}});
    }
}

bool can_be_hurt(const Scene& scene, const Player& player, std::uint8_t spared) {
    const auto shielded = rules_of(player.state, scene.tuning).shielded;
    return (spared == 0 || player.team != spared) &&
           (shielded == nullptr || !shielded(player, scene.tuning_of(player)));
}

std::span<const std::uint32_t> players_about(TickScratch& scratch, const World& world,
                                             const Box& box, std::uint32_t rewind) {
    return scratch.crowd.within(
        grown(box, scratch.crowd.widest_radius() + search_margin(scratch, world, rewind)));
}

std::optional<Hit> hit_on_solids(const TickScratch& scratch, const Strike& strike) {
    if (strike.radius > 0 && !scratch.scene.tuning.rules.has(Correction::platform_frame)) {
        return scratch.solids.sweep(strike.from, strike.to, strike.radius);
    }
    const float end = looks_ahead(scratch) ? 1 : 0;
    return scratch.solids.sweep(strike.from, strike.to, strike.radius, strike.start * end, end);
}

// In the target's own frame, where its motion through the tick becomes part of the strike's.
std::optional<Hit> hit_on_player(const TickScratch& scratch, const World& world, std::size_t index,
                                 const Strike& strike) {
    const PastPose after = pose_seen(scratch, world, index, strike.rewind);
    if (after.height <= 0) {
        return std::nullopt;
    }
    const Vec3 before = place_before(scratch, world, index, strike.rewind, after.position);
    const float radius = scratch.scene.tuning_of(world.players[index]).capsule.radius;
    const Vec3 first_place = lerp(after.position, before, 1 - strike.start);
    return segment_hit(upward(radius), upward(std::max(radius, after.height - radius)),
                       radius + strike.radius, strike.from - first_place,
                       strike.to - after.position);
}

bool is_in_the_open(const TickScratch& scratch, Vec3 from, Vec3 to) {
    return !hit_on_solids(scratch, {from, to});
}

std::optional<Impact> first_impact(TickScratch& scratch, const World& world, const Strike& strike) {
    std::optional<Impact> first;
    if (const std::optional<Hit> hit = hit_on_solids(scratch, strike)) {
        first = Impact{*hit};
    }
    const Box way = grown(box_around(strike.from, strike.to), strike.radius);
    for (const std::uint32_t index : players_about(scratch, world, way, strike.rewind)) {
        const Player& player = world.players[index];
        if (player.id == strike.attacker || !can_be_hurt(scratch.scene, player, strike.spared)) {
            continue;
        }
        const std::optional<Hit> hit = hit_on_player(scratch, world, index, strike);
        if (hit && (!first || hit->fraction < first->hit.fraction)) {
            first = Impact{*hit, index};
        }
    }
    return first;
}

}  // namespace footfall

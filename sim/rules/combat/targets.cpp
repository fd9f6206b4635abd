#include "sim/rules/combat/targets.hpp"

#include "sim/rules/moves/state_rules.hpp"

namespace footfall {
namespace {

std::size_t trail_slot(const TickScratch& scratch, const World& world, std::size_t index,
                       std::uint32_t rewind) {
    const std::uint32_t length = scratch.scene.trail_ticks();
    return index * length + (world.tick + length - rewind) % length;
}

/// How far from a strike the crowd must be searched, since the crowd is of the tick's start.
float search_margin(TickScratch& scratch, const World& world, std::uint32_t rewind) {
    std::optional<float>& known = rewind == 0 ? scratch.drift : scratch.trail_drift;
    if (!known) {
        const std::size_t ticks =
            rewind == 0 || scratch.predicting ? 0 : scratch.scene.trail_ticks();
        float farthest = 0;
        for (std::size_t i = 0; i < world.players.size(); ++i) {
            const auto measure = [&, start = scratch.crowd.pose(i).position](Vec3 place) {
                farthest = std::max(farthest, length_squared(horizontal(place - start)));
            };
            measure(world.players[i].position);
            for (std::size_t slot = i * ticks; slot < (i + 1) * ticks; ++slot) {
                measure(world.trails[slot].position);
            }
        }
        known = std::sqrt(farthest) + 0.01F;
    }
    return *known;
}

bool can_be_hurt(const Player& player, const Tuning& tuning) {
    const auto shielded = rules_of(player.state).shielded;
    return shielded == nullptr || !shielded(player, tuning);
}

/// In the target's own frame, where its motion through the tick becomes part of the strike's.
std::optional<Hit> hit_on(const PastPose& before, const PastPose& after, float capsule_radius,
                          const Strike& strike) {
    const Vec3 low = upward(capsule_radius);
    const Vec3 high = upward(std::max(capsule_radius, after.height - capsule_radius));
    const Vec3 first_place = lerp(after.position, before.position, 1 - strike.start);
    return segment_hit(low, high, capsule_radius + strike.radius, strike.from - first_place,
                       strike.to - after.position);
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
        return pose_of(world.players[index]);
    }
    return world.trails[trail_slot(scratch, world, index, rewind)];
}

void extend_trails(const TickScratch& scratch, World& world) {
    const std::size_t first = trail_slot(scratch, world, 0, 0);
    const std::size_t length = scratch.scene.trail_ticks();
    for (std::size_t i = 0; i < world.players.size(); ++i) {
        world.trails[first + i * length] = pose_of(world.players[i]);
    }
}

void clear_trail(const TickScratch& scratch, World& world, std::size_t index) {
    if (!scratch.predicting) {
        const std::size_t length = scratch.scene.trail_ticks();
        std::ranges::fill(std::span{world.trails}.subspan(index * length, length),
                          PastPose{world.players[index].position, 0});
    }
}

std::optional<Impact> first_impact(TickScratch& scratch, const World& world, const Strike& strike) {
    const Tuning& tuning = scratch.scene.tuning;
    std::optional<Impact> first;
    if (const auto hit = scratch.solids.sweep(strike.from, strike.to, strike.radius)) {
        first = Impact{*hit};
    }
    const float margin =
        strike.radius + tuning.capsule.radius + search_margin(scratch, world, strike.rewind);
    for (const std::uint32_t index :
         scratch.crowd.within(grown(box_around(strike.from, strike.to), margin))) {
        const Player& player = world.players[index];
        if (player.id == strike.attacker || !can_be_hurt(player, tuning)) {
            continue;
        }
        const PastPose after = pose_seen(scratch, world, index, strike.rewind);
        const PastPose before = pose_seen(scratch, world, index, strike.rewind + 1);
        const std::optional<Hit> hit = hit_on(before, after, tuning.capsule.radius, strike);
        if (hit && after.height > 0 && (!first || hit->fraction < first->hit.fraction)) {
            first = Impact{*hit, index};
        }
    }
    return first;
}

}  // namespace footfall

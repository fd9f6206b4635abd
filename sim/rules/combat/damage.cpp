#include "sim/rules/combat/damage.hpp"

#include "sim/rules/moves/deck.hpp"
#include "sim/rules/moves/machine.hpp"
#include "sim/rules/moves/steering.hpp"
#include "sim/rules/volumes.hpp"

namespace footfall {
namespace {

std::optional<float> damage_allowed(TickScratch& scratch, const World& world, const Blow& blow) {
    if (scratch.game == nullptr) {
        return blow.damage;
    }
    ++scratch.hook_depth;
    const std::optional<float> amount = scratch.game->on_damage(
        {world.players[blow.victim].id, blow.attacker, blow.damage, blow.weapon});
    --scratch.hook_depth;
    return amount;
}

}  // namespace

void land_blow(TickScratch& scratch, World& world, Blow blow) {
    if (scratch.predicting || world.players[blow.victim].state == State::dead) {
        return;
    }
    const std::optional<float> damage = damage_allowed(scratch, world, blow);
    Player& victim = world.players[blow.victim];
    if (!damage || victim.state == State::dead) {
        return;
    }
    const TickContext tick = scratch.context_for(world, blow.victim);
    const Direction side = side_of(-blow.direction, victim.yaw);
    const float lost = std::min(std::max(*damage, 0.0F), victim.health);
    victim.health -= lost;
    victim.push =
        shortened(victim.push + normalized(blow.direction) * blow.knockback, max_push_speed);
    if (blow.lift > 0) {
        toss(victim, std::max(victim.rise_speed, 0.0F) + blow.lift, tick);
    }
    world.events.push_back({.type = EventType::hit,
                            .player = victim.id,
                            .position = blow.place,
                            .other = blow.attacker,
                            .amount = lost,
                            .direction = side});
    if (victim.health <= 0) {
        kill(scratch, world, blow.victim, blow.attacker);
    } else if (blow.staggers) {
        change_state(victim, State::hit, tick);
        victim.direction = side;
    }
}

void land_blows(TickScratch& scratch, World& world) {
    // A hook may take blows away, by moving their victim, so each is taken out before it lands.
    std::ranges::reverse(scratch.blows);
    while (!scratch.blows.empty()) {
        const Blow blow = scratch.blows.back();
        scratch.blows.pop_back();
        land_blow(scratch, world, blow);
    }
}

void kill(TickScratch& scratch, World& world, std::size_t index, PlayerId killer) {
    const TickContext tick = scratch.context_for(world, index);
    Player& player = world.players[index];
    const Capsule living = capsule_of(player, tick.tuning);
    change_state(player, State::dead, tick);
    world.events.back().other = killer;
    if (!scratch.is_in_play(index)) {
        leap(scratch, world, index, living, pose_of(player));
    }
}

void lift_off(Player& player, float speed, const TickContext& tick) {
    player.rise_speed = std::min(speed, max_push_speed);
    if (player.grounded) {
        const Vec3 platform = depart_from(player, player.support, tick);
        player.carried = horizontal(platform);
        player.rise_speed += platform.y;
        adopt(player, {capsule_of(player, tick.tuning)});
    }
}

void toss(Player& player, float speed, const TickContext& tick) {
    lift_off(player, speed, tick);
    const StateRules& rules = rules_of(player.state, tick.tuning);
    if (rules.parent == Parent::ground || rules.limbs != nullptr) {
        change_state(player, State::fall, tick);
    }
}

}  // namespace footfall

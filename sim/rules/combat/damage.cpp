#include "sim/rules/combat/damage.hpp"

#include "sim/rules/moves/machine.hpp"
#include "sim/rules/moves/steering.hpp"

namespace footfall {
namespace {

/// Keeps any number of blows at once from throwing a player faster than the mover can follow.
constexpr float max_push_speed = 200;

}  // namespace

void land_blows(TickScratch& scratch, World& world) {
    for (const Blow& blow : scratch.blows) {
        Player& victim = world.players[blow.victim];
        if (scratch.predicting || victim.state == State::dead) {
            continue;
        }
        const TickContext tick = scratch.context_for(world, blow.victim);
        const Direction side = side_of(-blow.direction, victim.yaw);
        const float lost = std::min(blow.damage, victim.health);
        victim.health -= lost;
        victim.push =
            shortened(victim.push + normalized(blow.direction) * blow.knockback, max_push_speed);
        world.events.push_back({.type = EventType::hit,
                                .player = victim.id,
                                .position = blow.place,
                                .other = blow.attacker,
                                .amount = lost,
                                .direction = side});
        if (victim.health <= 0) {
            change_state(victim, State::dead, tick);
            world.events.back().other = blow.attacker;
        } else {
            change_state(victim, State::hit, tick);
            victim.direction = side;
        }
    }
    scratch.blows.clear();
}

}  // namespace footfall

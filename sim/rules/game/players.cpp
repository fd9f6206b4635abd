#include "sim/rules/game/players.hpp"

#include "sim/collision/overlap.hpp"
#include "sim/rules/combat/damage.hpp"
#include "sim/rules/combat/targets.hpp"
#include "sim/rules/moves/machine.hpp"
#include "sim/rules/spawning.hpp"
#include "sim/rules/volumes.hpp"

namespace footfall {
namespace {

/// As far out as a player may join.
constexpr Vec3 farthest_place{4 * max_coordinate, 4 * max_coordinate, 4 * max_coordinate};

/// Not while it waits for its place in `on_join` and `on_spawn`, nor once it is leaving.
bool has_a_place(const Player& player) {
    return player.height > 0;
}

Vec3 within_reach(Vec3 place) {
    return lowest(highest(place, -farthest_place), farthest_place);
}

void drop_blows_at(TickScratch& scratch, std::size_t index) {
    std::erase_if(scratch.blows, [&](const Blow& blow) { return blow.victim == index; });
}

}  // namespace

void launch(TickScratch& scratch, World& world, PlayerId id, Vec3 velocity) {
    const std::size_t index = index_of(world, id);
    Player& player = world.players[index];
    velocity = within_reach(velocity);
    player.push = shortened(player.push + horizontal(velocity), max_push_speed);
    if (has_a_place(player) && (velocity.y > 0 || (velocity.y < 0 && !player.grounded))) {
        toss(player, std::max(velocity.y, -max_push_speed), scratch.context_for(world, index));
    }
}

void teleport(TickScratch& scratch, World& world, PlayerId id, Vec3 position,
              std::optional<float> yaw) {
    const std::size_t index = index_of(world, id);
    Player& player = world.players[index];
    if (!has_a_place(player) && player.state == State::dead) {
        return;
    }
    const TickContext tick = scratch.context_for(world, index);
    if (rules_of(player.state).limbs != nullptr) {
        change_state(player, State::fall, tick);
    }
    player.velocity = {};
    player.ground_velocity = player.push = player.carried = {};
    player.rise_speed = player.carried_rise = 0;
    player.deck = 0;
    player.ik = {};
    drop_blows_at(scratch, index);
    const std::size_t event = world.events.size();
    tick.announce(EventType::teleport, player);
    place_player(scratch, world, index, {within_reach(position), yaw.value_or(player.yaw)},
                 tick.tuning.capsule.ground_probe);
    world.events[event].position = player.position;
}

void hurt(TickScratch& scratch, World& world, PlayerId id, const Harm& harm) {
    const std::size_t index = index_of(world, id);
    const Player& player = world.players[index];
    const Player* by = harm.by != id ? find_player(world, harm.by) : nullptr;
    const std::uint8_t spared =
        by != nullptr ? spared_team(by->team, scratch.scene.tuning_of(*by)) : 0;
    if (harm.amount > 0 && has_a_place(player) && can_be_hurt(scratch.scene, player, spared) &&
        scratch.hook_depth < max_hook_depth) {
        land_blow(scratch, world,
                  {.victim = index,
                   .attacker = harm.by,
                   .place = chest_of(pose_of(player), scratch.scene.tuning_of(player)),
                   .direction = by != nullptr ? horizontal(player.position - by->position) : Vec2{},
                   .damage = harm.amount,
                   .staggers = harm.staggers});
    }
}

void heal(TickScratch& scratch, World& world, PlayerId id, float amount) {
    Player& player = world.players[index_of(world, id)];
    const float full = scratch.scene.tuning_of(player).combat.health;
    if (player.state != State::dead) {
        player.health = std::max(player.health, std::min(player.health + amount, full));
    }
}

void set_health(TickScratch& scratch, World& world, PlayerId id, float health) {
    const std::size_t index = index_of(world, id);
    Player& player = world.players[index];
    if (player.state == State::dead) {
        return;
    }
    if (health > 0) {
        player.health = std::min(health, max_health);
    } else if (has_a_place(player)) {
        kill(scratch, world, index, 0);
    }
}

void set_class(TickScratch& scratch, World& world, PlayerId id, std::uint8_t player_class) {
    const std::size_t index = index_of(world, id);
    Player& player = world.players[index];
    if (player.player_class == player_class) {
        return;
    }
    const Tuning& old = scratch.scene.tuning_of(player);
    PastPose counted = counted_pose(scratch, world, index);
    const Capsule before = capsule_of(counted, old);
    player.player_class = player_class;
    const TickContext tick = scratch.context_for(world, index);
    const CapsuleTuning& capsule = tick.tuning.capsule;
    player.health =
        std::min(player.health / old.combat.health * tick.tuning.combat.health, max_health);
    if (!has_a_place(player)) {
        return;
    }
    // It grows to its full height as one that crouches does, when there is room.
    player.height = std::clamp(player.height, 2 * capsule.radius, capsule.height);
    Stance stance = stance_of(player, tick.tuning);
    unbury(tick.mover.vicinity(), stance.capsule);
    if (stance.footing) {
        tick.mover.settle(stance, capsule.ground_probe);
    }
    counted.position += stance.capsule.bottom - player.position;
    counted.height = counted.height > 0 ? player.height : 0;
    adopt(player, stance);
    const bool walks = player.state == State::idle || player.state == State::rest ||
                       player.state == State::walk || player.state == State::run;
    if (walks &&
        deepest_contact(tick.mover.vicinity(), {player.position, capsule.radius, capsule.height})) {
        change_state(player, State::crouch, tick);
    }
    leap(scratch, world, index, before, scratch.is_in_play(index) ? counted : pose_of(player));
}

void respawn(TickScratch& scratch, World& world, PlayerId id) {
    const std::size_t index = index_of(world, id);
    if (has_a_place(world.players[index]) && scratch.hook_depth < max_hook_depth) {
        drop_blows_at(scratch, index);
        respawn_player(scratch, world, index);
    }
}

PlayerId add_npc(TickScratch& scratch, World& world, Join join) {
    if (world.players.size() - count_people(world) >= max_npcs ||
        world.npcs_made >= first_npc_id - 1 || scratch.hook_depth >= max_hook_depth) {
        return 0;
    }
    join.id = first_npc_id + world.npcs_made++;
    if (join.position) {
        join.position = within_reach(*join.position);
    }
    add_player(scratch, world, join);
    return join.id;
}

void remove_npc(TickScratch& scratch, PlayerId id) {
    if (is_npc(id) && std::ranges::count(scratch.removed_npcs, id) == 0) {
        scratch.removed_npcs.push_back(id);
    }
}

}  // namespace footfall

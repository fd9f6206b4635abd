// What a hook or a move can do to a player. Each reads all its arguments before it changes
// anything.

#include "sim/math/angle.hpp"
#include "sim/rules/combat/damage.hpp"
#include "sim/rules/combat/loadout.hpp"
#include "sim/rules/game/players.hpp"
#include "sim/rules/moves/machine.hpp"
#include "sim/rules/moves/steering.hpp"
#include "sim/script/arguments.hpp"
#include "sim/script/fields.hpp"

namespace footfall::script {
namespace {

std::uint8_t weapon_argument(Runtime& runtime, const Call& call) {
    runtime.vm.charge(20);
    return or_raise(runtime.vm, find_weapon(call.text(1), runtime.declared));
}

TickContext context_of(Runtime& runtime, const Player& player) {
    const Intent intent = intent_of(runtime.command_of(player), runtime.scene.tuning_of(player));
    return runtime.scratch->context_for(*runtime.world, runtime.index_of(player), intent);
}

/// The rules would do nothing, which a script should not have to find out for itself.
void require_depth(Runtime& runtime, const std::string& what) {
    if (runtime.scratch->hook_depth >= max_hook_depth) {
        runtime.vm.raise(what + " is within " + std::to_string(max_hook_depth) +
                         " hooks that it has itself set off");
    }
}

}  // namespace

Value player_launch(Runtime& runtime, Call& call) {
    Player& player = runtime.player(call);
    const Vec3 velocity = to_velocity(runtime.vm, call[1], "the velocity of p:launch");
    runtime.vm.charge(50);
    if (runtime.caller.realm != Realm::move) {
        launch(*runtime.scratch, *runtime.world, player.id, velocity);
        return {};
    }
    // Only a move's result changes its state.
    launch(*runtime.scratch, *runtime.world, player.id, with_height(horizontal(velocity), 0));
    if (velocity.y > 0 || (velocity.y < 0 && !player.grounded)) {
        lift_off(player, std::max(velocity.y, -max_push_speed), *runtime.caller.move);
    }
    return {};
}

Value player_teleport(Runtime& runtime, Call& call) {
    const PlayerId id = runtime.player(call).id;
    const Vec3 place = to_place(runtime.vm, call[1], "the position of p:teleport");
    std::optional<float> yaw;
    if (!call[2].is_nil()) {
        yaw = to_angle(runtime.vm, call[2], "the yaw of p:teleport");
    }
    runtime.charge_for_placing();
    teleport(*runtime.scratch, *runtime.world, id, place, yaw);
    return {};
}

Value player_face(Runtime& runtime, Call& call) {
    Player& player = runtime.player(call);
    runtime.vm.charge(10);
    if (const Vec2 direction = horizontal(call.vec3(1)); direction != Vec2{}) {
        player.yaw = wrapped(yaw_of(direction));
    }
    return {};
}

Value player_hurt(Runtime& runtime, Call& call) {
    const PlayerId id = runtime.player(call).id;
    const Harm harm{.amount = to_float(runtime.vm, call[1], "the amount of p:hurt"),
                    .by = runtime.optional_player(call[2], "the attacker of p:hurt")};
    require_depth(runtime, "p:hurt");
    runtime.charge_for_placing();
    hurt(*runtime.scratch, *runtime.world, id, harm);
    return {};
}

Value player_heal(Runtime& runtime, Call& call) {
    const PlayerId id = runtime.player(call).id;
    heal(*runtime.scratch, *runtime.world, id,
         to_float(runtime.vm, call[1], "the amount of p:heal"));
    return {};
}

Value player_give(Runtime& runtime, Call& call) {
    Player& player = runtime.player(call);
    const std::uint8_t weapon = weapon_argument(runtime, call);
    std::optional<std::size_t> slot;
    if (!call[2].is_nil()) {
        slot = static_cast<std::size_t>(
            to_whole(runtime.vm, call[2], "the slot of p:give", 1, weapon_slots) - 1);
    }
    give_weapon(player, weapon, slot);
    return {};
}

Value player_take(Runtime& runtime, Call& call) {
    Player& player = runtime.player(call);
    take_weapon(player, weapon_argument(runtime, call), runtime.world->events);
    return {};
}

Value player_equip(Runtime& runtime, Call& call) {
    Player& player = runtime.player(call);
    runtime.vm.charge(200);
    equip_weapon(player, call[1].is_nil() ? 0 : weapon_argument(runtime, call),
                 runtime.world->events);
    return {};
}

Value player_has(Runtime& runtime, Call& call) {
    const Player& player = runtime.player(call);
    return owns_weapon(player, weapon_argument(runtime, call));
}

Value player_freeze(Runtime& runtime, Call& call) {
    Player& player = runtime.player(call);
    player.frozen = to_flag(runtime.vm, call[1], "the argument of p:freeze", true);
    return {};
}

Value player_allow(Runtime& runtime, Call& call) {
    Player& player = runtime.player(call);
    runtime.vm.charge(20);
    const State state = or_raise(runtime.vm, find_state(call.text(1), runtime.declared));
    if (!is_scripted(state) && state != State::run && state != State::grab &&
        state != State::grabbed && rules_of(state).starts == nullptr) {
        runtime.vm.raise("the state '" + std::string{call.text(1)} +
                         "' is not a move that a player chooses, so it cannot be forbidden");
    }
    forbid(player, state, !to_flag(runtime.vm, call[2], "the second argument of p:allow", true));
    return {};
}

Value player_start(Runtime& runtime, Call& call) {
    Player& player = runtime.player(call);
    runtime.vm.charge(200);
    const TickContext tick = context_of(runtime, player);
    const State next = to_next_state(runtime, call[1], "the argument of p:start", player, tick);
    if (player.state != State::dead && player.height > 0) {
        change_state(player, next, tick);
        // Before anyone moves, the tick has yet to count it up to 0.
        player.state_ticks = runtime.scratch->phase == Phase::arrivals ? UINT32_MAX : 0;
    }
    return {};
}

Value player_respawn(Runtime& runtime, Call& call) {
    Player& player = runtime.player(call);
    require_depth(runtime, "p:respawn");
    runtime.charge_for_spawning();
    if (is_scripted(player.state)) {
        // For the move's `leave`.
        change_state(player, State::fall, context_of(runtime, player));
    }
    respawn(*runtime.scratch, *runtime.world, player.id);
    return {};
}

Value player_remove(Runtime& runtime, Call& call) {
    const PlayerId id = runtime.player(call).id;
    if (!is_npc(id)) {
        runtime.vm.raise("player " + std::to_string(id) +
                         " is not an NPC, so p:remove cannot remove it");
    }
    runtime.charge_for_spawning();
    remove_npc(*runtime.scratch, id);
    return {};
}

Value player_steer(Runtime& runtime, Call& call) {
    Player& player = runtime.player(call);
    runtime.vm.charge(20);
    steer(
        player,
        to_float(runtime.vm, call[1], "the speed of p:steer", 0, static_cast<int>(max_push_speed)),
        *runtime.caller.move);
    return {};
}

Value player_jump(Runtime& runtime, Call& call) {
    Player& player = runtime.player(call);
    runtime.vm.charge(200);
    take_off(player, to_float(runtime.vm, call[1], "the height of p:jump", 0, 100),
             *runtime.caller.move);
    return {};
}

Value npcs_add(Runtime& runtime, Call& call) {
    Vm& vm = runtime.vm;
    const Layout& layout = runtime.declared.player;
    RowSpace space;
    const Row row = new_row(layout, space);
    Join join;
    NewNpc npc{.row = row};
    for_each_key(vm, call[0], "the argument of npcs.add", [&](std::string_view name, Value value) {
        if (name == "position") {
            join.position = to_place(vm, value, name);
        } else if (name == "yaw") {
            join.yaw = to_angle(vm, value, name);
        } else if (name == "team") {
            npc.team = to_team(vm, value);
        } else if (name == "class") {
            npc.player_class = to_class(vm, value, runtime.declared);
        } else {
            write_named(runtime, layout, name, value, row, "an NPC");
        }
    });
    require_depth(runtime, "npcs.add");
    runtime.charge_for_spawning();
    runtime.new_npc = npc;
    const PlayerId id = add_npc(*runtime.scratch, *runtime.world, std::move(join));
    runtime.new_npc.reset();
    if (id == 0) {
        vm.raise("a match may have at most " + std::to_string(max_npcs) + " NPCs");
    }
    return runtime.player_value(id);
}

}  // namespace footfall::script

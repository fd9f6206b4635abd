// The built-in fields of a player and of its input.

#include "sim/math/angle.hpp"
#include "sim/rules/combat/damage.hpp"
#include "sim/rules/combat/loadout.hpp"
#include "sim/rules/combat/targets.hpp"
#include "sim/rules/game/players.hpp"
#include "sim/rules/moves/traction.hpp"
#include "sim/script/arguments.hpp"
#include "sim/script/runtime.hpp"

namespace footfall::script {
namespace {

Value name_or_nil(Runtime& runtime, std::string_view name) {
    return name.empty() ? Value{} : runtime.vm.text(name);
}

Intent intent_in(Runtime& runtime, Handle input) {
    const Player& player = runtime.player(input);
    runtime.vm.charge(10);
    return intent_of(runtime.command_of(player), runtime.scene.tuning_of(player));
}

}  // namespace

Value get_player_id(Runtime& /*runtime*/, Handle self) {
    return self.id;
}

Value get_player_npc(Runtime& /*runtime*/, Handle self) {
    return is_npc(self.id);
}

Value get_player_position(Runtime& runtime, Handle self) {
    return runtime.vm.vec3(runtime.player(self).position);
}

Value get_player_velocity(Runtime& runtime, Handle self) {
    return runtime.vm.vec3(runtime.player(self).velocity);
}

Value get_player_yaw(Runtime& runtime, Handle self) {
    return runtime.player(self).yaw;
}

Value get_player_forward(Runtime& runtime, Handle self) {
    return runtime.vm.vec3(with_height(heading(runtime.player(self).yaw), 0));
}

Value get_player_chest(Runtime& runtime, Handle self) {
    const Player& player = runtime.player(self);
    return runtime.vm.vec3(
        chest_of({player.position, player.height}, runtime.scene.tuning_of(player)));
}

Value get_player_state(Runtime& runtime, Handle self) {
    return runtime.vm.text(name_of(runtime.player(self).state, runtime.declared));
}

Value get_player_state_ticks(Runtime& runtime, Handle self) {
    // A player that has just appeared is one short of 0 until it moves.
    const std::uint32_t ticks = runtime.player(self).state_ticks;
    return ticks == UINT32_MAX ? 0 : ticks;
}

Value get_player_grounded(Runtime& runtime, Handle self) {
    return runtime.player(self).grounded;
}

Value get_player_surface(Runtime& runtime, Handle self) {
    const Player& player = runtime.player(self);
    const TickScratch& scratch = *runtime.scratch;
    runtime.vm.charge(100);
    const SurfaceId surface = surface_of(player, scratch.solids, scratch.scene.tuning_of(player));
    return surface != 0 ? runtime.vm.text(surface_name(*scratch.scene.level, surface)) : Value{};
}

Value get_player_partner(Runtime& runtime, Handle self) {
    return runtime.player_value(runtime.player(self).partner);
}

Value get_player_alive(Runtime& runtime, Handle self) {
    return runtime.player(self).state != State::dead;
}

Value get_player_frozen(Runtime& runtime, Handle self) {
    return runtime.player(self).frozen;
}

Value get_player_weapon(Runtime& runtime, Handle self) {
    return name_or_nil(runtime, weapon_name(drawn_weapon(runtime.player(self)), runtime.declared));
}

Value get_player_target(Runtime& runtime, Handle self) {
    return runtime.player_value(runtime.player(self).target);
}

Value get_player_input(Runtime& runtime, Handle self) {
    return Handle{runtime.types.input, 0, runtime.player(self).id};
}

Value get_player_max_health(Runtime& runtime, Handle self) {
    return runtime.scene.tuning_of(runtime.player(self)).combat.health;
}

Value get_player_health(Runtime& runtime, Handle self) {
    return runtime.player(self).health;
}

void set_player_health(Runtime& runtime, Handle self, Value value) {
    const float health = to_float(runtime.vm, value, "health");
    if (health <= 0) {
        runtime.charge_for_placing();
    }
    set_health(*runtime.scratch, *runtime.world, runtime.player(self).id, health);
}

Value get_player_team(Runtime& runtime, Handle self) {
    return runtime.player(self).team;
}

void set_player_team(Runtime& runtime, Handle self, Value value) {
    runtime.player(self).team = to_team(runtime.vm, value);
}

Value get_player_class(Runtime& runtime, Handle self) {
    return name_or_nil(runtime, class_name(runtime.player(self).player_class, runtime.declared));
}

void set_player_class(Runtime& runtime, Handle self, Value value) {
    const std::uint8_t chosen = to_class(runtime.vm, value, runtime.declared);
    if (chosen != runtime.player(self).player_class) {
        runtime.charge_for_placing();
        set_class(*runtime.scratch, *runtime.world, self.id, chosen);
    }
}

Value get_player_respawns(Runtime& runtime, Handle self) {
    return !runtime.player(self).respawn_held;
}

void set_player_respawns(Runtime& runtime, Handle self, Value value) {
    runtime.player(self).respawn_held = !to_flag(runtime.vm, value, "respawns", false);
}

Value get_player_own_velocity(Runtime& runtime, Handle self) {
    const Player& player = runtime.player(self);
    return runtime.vm.vec3(with_height(player.ground_velocity, player.rise_speed));
}

void set_player_own_velocity(Runtime& runtime, Handle self, Value value) {
    const Vec3 velocity = to_velocity(runtime.vm, value, "own_velocity");
    Player& player = runtime.player(self);
    player.ground_velocity = shortened(horizontal(velocity), max_push_speed);
    if (!player.grounded) {
        player.rise_speed = std::clamp(velocity.y, -max_push_speed, max_push_speed);
    }
}

Value get_input_held(Runtime& runtime, Handle self) {
    return Handle{runtime.types.buttons, 0, self.id};
}

Value get_input_pressed(Runtime& runtime, Handle self) {
    return Handle{runtime.types.buttons, 1, self.id};
}

Value get_input_move(Runtime& runtime, Handle self) {
    return runtime.vm.vec3(with_height(intent_in(runtime, self).move, 0));
}

Value get_input_moving(Runtime& runtime, Handle self) {
    return intent_in(runtime, self).moves();
}

Value get_input_look(Runtime& runtime, Handle self) {
    runtime.vm.charge(10);
    return runtime.vm.vec3(look_direction(runtime.command_of(runtime.player(self))));
}

}  // namespace footfall::script

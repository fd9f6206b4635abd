// The hooks of `on`, `predicted` and `bots`. Those of moves are in script_moves.cpp.

#include "sim/script/script_game.hpp"

#include <bit>

#include "sim/rules/combat/loadout.hpp"
#include "sim/rules/combat/targets.hpp"
#include "sim/rules/game/players.hpp"
#include "sim/script/arguments.hpp"
#include "sim/script/fields.hpp"
#include "sim/script/runner.hpp"
#include "sim/script/tables.hpp"
#include "sim/state/references.hpp"

namespace footfall::script {
namespace {

Value weapon_value(Runtime& runtime, std::uint8_t weapon) {
    return weapon == 0 ? Value{} : runtime.vm.text(weapon_name(weapon, runtime.declared));
}

/// Calls `visit` with the name of each button that is pressed.
void for_each_press(const Runtime& runtime, std::uint32_t pressed, auto visit) {
    for (; pressed != 0; pressed &= pressed - 1) {
        const auto button = static_cast<Button>(std::countr_zero(pressed));
        if (const std::string_view name = name_of(button, runtime.declared); !name.empty()) {
            visit(name);
        }
    }
}

void tell_presses(Runner& runner) {
    Runtime& runtime = runner.runtime;
    for (std::size_t i = 0; i < runtime.scratch->commands.size(); ++i) {
        if (runtime.scratch->commands[i].pressed == 0 ||
            runtime.world->players[i].state == State::dead) {
            continue;
        }
        const PlayerId id = runtime.world->players[i].id;
        const Command command = runtime.scratch->command_of(*runtime.world, i);
        for_each_press(runtime, command.pressed, [&](std::string_view button) {
            runner.run_on_server(Hook::on_press, [&](Value hook) {
                runtime.vm.call(hook,
                                {runner.player(id), runtime.vm.text(button), runner.input(id)});
            });
        });
    }
}

/// The first player from the index `first` on that a sphere touches, or else the count of players.
std::size_t next_toucher(const Runtime& runtime, Vec3 centre, float radius, std::size_t first) {
    const std::vector<Player>& players = runtime.world->players;
    const float reach = radius + runtime.widest_capsule;
    for (; first < players.size(); ++first) {
        const Player& player = players[first];
        if (length_squared(horizontal(player.position - centre)) > square(reach) ||
            pose_of(player).height == 0) {
            continue;
        }
        const float own = runtime.scene.tuning_of(player).capsule.radius;
        if (length(nearest_on_axis(pose_of(player), own, centre) - centre) <= radius + own) {
            break;
        }
    }
    return first;
}

/// The hook may move or remove any entity, so this one is found afresh after each call.
void tell_touches_of(Runner& runner, std::size_t kind, EntityId id) {
    Runtime& runtime = runner.runtime;
    const Rows& rows = runtime.world->game.entities[kind];
    for (std::size_t i = 0; const std::optional<std::size_t> index = rows.index_of(id); ++i) {
        i = next_toucher(runtime, vec3_in(rows[*index]), runtime.declared.kinds[kind].radius, i);
        if (i == runtime.world->players.size() || !runner.spend(20)) {
            return;
        }
        runner.run({Realm::server}, [&] {
            runtime.vm.call(runtime.kinds[kind].touch,
                            {Handle{runtime.kinds[kind].type, 0, id},
                             runner.player(runtime.world->players[i].id)});
        });
    }
}

void tell_touches(Runner& runner, std::size_t kind) {
    const World& world = *runner.runtime.world;
    const std::vector<EntityId>& ids = world.game.entities[kind].ids;
    const EntityId last = world.game.last_entity_id;
    for (auto next = ids.begin(); next != ids.end() && *next <= last;) {
        const EntityId id = *next;
        if (!runner.spend(static_cast<std::int64_t>(world.players.size()))) {
            return;
        }
        tell_touches_of(runner, kind, id);
        next = std::ranges::upper_bound(ids, id);
    }
}

std::optional<Spawn> spawn_at(Runtime& runtime, Value place) {
    if (place.is_handle(runtime.types.marker)) {
        const LevelNames::Place& marker = runtime.names.places[place.handle().id];
        return Spawn{marker.position, marker.yaw};
    }
    if (const std::optional<std::uint32_t> kind = kind_of(runtime, place)) {
        const ConstRow row = row_of_entity(runtime, *kind, place.handle().id);
        return Spawn{to_place(runtime.vm, runtime.vm.vec3(vec3_in(row)), "a place to spawn"),
                     real_in(row.subspan(EntityKind::yaw_word))};
    }
    if (!place.is_nil() && !place.is_vec3()) {
        runtime.vm.refuse(place, "the result of on.spawn", "a marker, an entity, a vec3 or nil");
    }
    return place.is_nil() ? std::nullopt
                          : std::optional{Spawn{to_place(runtime.vm, place, "a place to spawn")}};
}

/// Runs a predicted hook and then its like of `on`, with the player and what `argument` makes.
void run_both(Runner& runner, Hook predicted, Hook on_server, PlayerId player, auto argument) {
    const auto call = [&](Value hook) {
        runner.runtime.vm.call(hook, {runner.player(player), argument()});
    };
    runner.run_predicted(predicted, player, call);
    if (!runner.runtime.scratch->predicting) {
        runner.run_on_server(on_server, call);
    }
}

}  // namespace

ScriptGame::ScriptGame(TickScratch& scratch)
    : runner_{std::make_unique<Runner>(scratch)}, runtime_{runner_->runtime} {}

ScriptGame::~ScriptGame() = default;

const ScriptOutput& ScriptGame::output() const {
    return runtime_.output;
}

void ScriptGame::think(const World& world, PlayerId bot, BotMind& mind) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): `Realm::think` forbids every change.
    runner_->begin(const_cast<World&>(world));
    const Value hook = runtime_.hook(Hook::bots_think);
    if (hook.is_nil() || find_player(world, bot) == nullptr) {
        return;
    }
    TickScratch& scratch = *runtime_.scratch;
    scratch.predicting = false;
    scratch.phase = Phase::aftermath;
    scratch.commands.clear();
    scratch.solids.place(world.tick, world.props, world.platform_orders);
    if (mind.memory.size() != runtime_.declared.bot.width()) {
        mind.memory = runtime_.declared.bot.defaults;
    }
    runtime_.mind = &mind;
    runner_->run({Realm::think, bot}, [&] { runtime_.vm.call(hook, {runner_->player(bot)}); });
    runtime_.mind = nullptr;
}

void ScriptGame::begin_tick(World& world) {
    runner_->begin(world);
    GameState& game = world.game;
    game.event_words.clear();
    if (!runtime_.declared.events.empty()) {
        game.event_words.reserve(1024);
    }
    if (game.stage == GameStage::created && !runtime_.scratch->predicting) {
        game.stage = GameStage::started;
        runtime_.output.printed = runner_->printed_at_load;
        runner_->run_on_server(Hook::on_start, [&](Value hook) {
            runtime_.vm.call(hook, {to_lua_table(runtime_.vm, game.params)});
        });
        game.params.clear();
    }
}

void ScriptGame::on_message(const Message& message) {
    const std::optional<std::uint32_t> index =
        index_named(runtime_.declared.messages, message.name);
    if (!index || (message.from != 0 && find_player(*runtime_.world, message.from) == nullptr)) {
        return;
    }
    const Layout& layout = runtime_.declared.messages[*index].layout;
    if (!make_row(layout, message.fields, runtime_.message_row)) {
        return;
    }
    runner_->run_on_server(Hook::on_message, [&](Value hook) {
        runtime_.vm.call(hook, {runtime_.player_value(message.from), runtime_.vm.text(message.name),
                                read_row(runtime_, layout, runtime_.message_row)});
    });
}

void ScriptGame::on_tick() {
    if (!runtime_.hook(Hook::on_press).is_nil()) {
        tell_presses(*runner_);
    }
    for (std::size_t kind = 0; kind < runtime_.kinds.size(); ++kind) {
        if (!runtime_.kinds[kind].touch.is_nil()) {
            tell_touches(*runner_, kind);
        }
    }
    tell_game(*runtime_.scratch, *runtime_.world);
    runner_->run_on_server(Hook::on_tick, [&](Value hook) { runtime_.vm.call(hook); });
}

void ScriptGame::end_tick() {
    if (std::exchange(runtime_.references_dangle, false)) {
        forget_the_gone(*runtime_.world, runtime_.declared);
    }
}

void ScriptGame::before_move(PlayerId player, const Command& command) {
    Vm& vm = runtime_.vm;
    runner_->run_predicted(Hook::predicted_tick, player, [&](Value hook) {
        vm.call(hook, {runner_->player(player), runner_->input(player)});
    });
    if (command.pressed == 0 || runtime_.hook(Hook::predicted_press).is_nil() ||
        find_player(*runtime_.world, player)->state == State::dead) {
        return;
    }
    for_each_press(runtime_, command.pressed, [&](std::string_view button) {
        runner_->run_predicted(Hook::predicted_press, player, [&](Value hook) {
            vm.call(hook, {runner_->player(player), vm.text(button), runner_->input(player)});
        });
    });
}

bool ScriptGame::may_attack(PlayerId player) {
    const Player& attacker = *find_player(*runtime_.world, player);
    bool allowed = true;
    runner_->run_predicted(Hook::predicted_attack, player, [&](Value hook) {
        const Value answer = runtime_.vm.call(
            hook, {runner_->player(player), weapon_value(runtime_, drawn_weapon(attacker))});
        allowed = to_flag(runtime_.vm, answer, "the result of predicted.attack", true);
    });
    return allowed && attacker.state != State::dead;
}

void ScriptGame::on_join(PlayerId player, const Table& params) {
    const NewNpc npc = std::exchange(runtime_.new_npc, std::nullopt)
                           .value_or(NewNpc{.row = runtime_.declared.player.defaults});
    if (!npc.row.empty()) {
        runtime_.world->game.players.put(player, npc.row);
    }
    if (is_npc(player)) {
        find_player(*runtime_.world, player)->team = npc.team;
        set_class(*runtime_.scratch, *runtime_.world, player, npc.player_class);
        return;
    }
    runner_->run_on_server(Hook::on_join, [&](Value hook) {
        runtime_.vm.call(hook, {runner_->player(player), to_lua_table(runtime_.vm, params)});
    });
}

void ScriptGame::on_leave(PlayerId player) {
    runtime_.references_dangle = true;
    if (!is_npc(player)) {
        runner_->run_on_server(
            Hook::on_leave, [&](Value hook) { runtime_.vm.call(hook, {runner_->player(player)}); });
    }
}

std::optional<Spawn> ScriptGame::on_spawn(PlayerId player) {
    std::optional<Spawn> spawn;
    runner_->run_on_server(Hook::on_spawn, [&](Value hook) {
        spawn = spawn_at(runtime_, runtime_.vm.call(hook, {runner_->player(player)}));
    });
    return spawn;
}

std::optional<float> ScriptGame::on_damage(const Damage& damage) {
    std::optional<float> amount = damage.amount;
    runner_->run_on_server(Hook::on_damage, [&](Value hook) {
        const Value answer = runtime_.vm.call(
            hook, {runner_->player(damage.victim), runtime_.player_value(damage.attacker),
                   damage.amount, weapon_value(runtime_, damage.weapon)});
        if (!answer.is_nil()) {
            const float taken = to_float(runtime_.vm, answer, "the result of on.damage");
            amount = taken > 0 ? std::optional{taken} : std::nullopt;
        }
    });
    return amount;
}

void ScriptGame::on_impact(const WeaponImpact& impact) {
    runner_->run_on_server(Hook::on_impact, [&](Value hook) {
        Vm& vm = runtime_.vm;
        const Value hit =
            hit_value(runtime_, impact.position, impact.normal, impact.victim, impact.body);
        vm.set(hit, "attacker", runtime_.player_value(impact.attacker));
        vm.set(hit, "weapon", weapon_value(runtime_, impact.weapon));
        vm.call(hook, {hit});
    });
}

void ScriptGame::on_death(PlayerId victim, PlayerId killer) {
    runner_->run_on_server(Hook::on_death, [&](Value hook) {
        runtime_.vm.call(hook, {runner_->player(victim), runtime_.player_value(killer)});
    });
}

void ScriptGame::on_land(PlayerId player, float downward_speed) {
    run_both(*runner_, Hook::predicted_land, Hook::on_land, player,
             [&] { return Value{downward_speed}; });
}

void ScriptGame::on_enter(PlayerId player, std::uint32_t volume) {
    run_both(*runner_, Hook::predicted_enter, Hook::on_enter, player,
             [&] { return runtime_.vm.text(runtime_.scene.level->volumes[volume].name); });
}

void ScriptGame::on_exit(PlayerId player, std::uint32_t volume) {
    run_both(*runner_, Hook::predicted_exit, Hook::on_exit, player,
             [&] { return runtime_.vm.text(runtime_.scene.level->volumes[volume].name); });
}

}  // namespace footfall::script

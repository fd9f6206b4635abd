#include "sim/tick/simulator.hpp"

#include <cassert>

#include "sim/rules/combat/damage.hpp"
#include "sim/rules/combat/grabs.hpp"
#include "sim/rules/combat/lock_on.hpp"
#include "sim/rules/combat/projectiles.hpp"
#include "sim/rules/combat/weapons.hpp"
#include "sim/rules/ik/pose.hpp"
#include "sim/rules/moves/machine.hpp"
#include "sim/rules/platforms.hpp"
#include "sim/rules/spawning.hpp"
#include "sim/rules/volumes.hpp"
#include "sim/script/script_game.hpp"

namespace footfall {
namespace {

/// A body that falls for hours stops here, at a place that a saved world can still hold.
constexpr Vec3 edge_of_space{8 * max_coordinate, 8 * max_coordinate, 8 * max_coordinate};

/// Room for a busy tick, so that a steady one allocates nothing.
void make_room(TickScratch& scratch, World& world) {
    const std::size_t players = world.players.size();
    if (world.events.capacity() < 4 * players || scratch.blows.capacity() < players) {
        world.events.reserve(8 * players);
        world.projectiles.reserve(12 * players);
        scratch.blows.reserve(2 * players);
        scratch.impacts.reserve(2 * players);
        scratch.grapplers.reserve(2 * players);
    }
}

/// One for each player: the people's as they are listed, and the NPCs' by their ids.
void gather_commands(TickScratch& scratch, const World& world, const TickInput& input) {
    assert(input.commands.size() == count_people(world));
    scratch.commands = input.commands;
    scratch.commands.resize(world.players.size());
    for (const auto& [id, command] : input.npc_commands) {
        if (is_npc(id) && find_player(world, id) != nullptr) {
            scratch.commands[index_of(world, id)] = command;
        }
    }
}

void move_one(TickScratch& scratch, World& world, std::size_t index, const Command& command) {
    Player& player = world.players[index];
    ++player.state_ticks;
    if (scratch.game != nullptr) {
        scratch.game->before_move(player.id, command);
    }
    const Tuning& tuning = scratch.scene.tuning_of(player);
    const TickContext tick = scratch.context_for(world, index, intent_of(command, tuning));
    const Vec2 start = horizontal(player.position);
    buffer_presses(player, command, tuning);
    if (player.frozen) {
        player.presses = player.more_presses = {};
    }
    update_lock(scratch, world, index, command);
    const Movement movement = run_locomotion(player, tick);
    measure_stride(player, horizontal(player.position) - start, tick);
    if (player.state == State::grab || player.state == State::grabbed ||
        (pressed(player, Button::grab) && tuning.grab.enabled != 0)) {
        scratch.grapplers.push_back({index, command.rewind});
    }
    scratch.headways[index] = movement.bumps.headway;
    if (movement.bumps.body != 0) {
        push_prop(scratch, world, player, movement);
    }
}

void finish_one(TickScratch& scratch, World& world, std::size_t index) {
    Player& player = world.players[index];
    const Tuning& tuning = scratch.scene.tuning_of(player);
    const PastPose& start = scratch.crowd.pose(index);
    player.position = lowest(highest(player.position, -edge_of_space), edge_of_space);
    player.velocity =
        (player.position - start.position) * static_cast<float>(scratch.scene.tick_rate);
    if (!player.grounded && !clings(player)) {
        const float own = player.rise_speed * scratch.headways[index];
        player.velocity.y = player.deck != 0 ? own + player.carried_rise : own;
    }
    if (player.state != State::dead &&
        is_deadly(scratch, tuning, capsule_of(player, tuning), start.position)) {
        change_state(player, State::dead, scratch.context_for(world, index));
    }
    cross_triggers(scratch, world, player.id, capsule_of(start, tuning),
                   capsule_of(pose_of(player), tuning), Way::travelled);
    update_pose(scratch, world, index);
}

/// Plays a tick for the players from `first` on, one for each of `scratch.commands`.
void play(TickScratch& scratch, World& world, std::size_t first, std::span<const Vec3> leads = {}) {
    const auto for_each_player = [&](auto act) {
        for (std::size_t i = 0; i < scratch.commands.size(); ++i) {
            act(first + i, scratch.command_of(world, first + i));
        }
    };
    for_each_player([&](std::size_t i, const Command&) { respawn_if_due(scratch, world, i); });
    tell_game(scratch, world);
    if (!scratch.predicting) {
        // NPCs that a hook has just added stand still.
        scratch.commands.resize(world.players.size());
    }

    scratch.phase = Phase::moves;
    scratch.crowd.assemble(world.players, leads);
    if (scratch.predicting) {
        overlook_late_victims(scratch, world, world.players[first]);
    }
    scratch.headways.resize(world.players.size());
    for_each_player([&](std::size_t i, const Command& c) { move_one(scratch, world, i, c); });

    scratch.phase = Phase::strikes;
    scratch.drift = scratch.trail_drift = std::nullopt;
    seize_and_throw(scratch, world);
    fly_projectiles(scratch, world);
    for_each_player([&](std::size_t i, const Command& c) { update_weapon(scratch, world, i, c); });
    land_blows(scratch, world);

    scratch.phase = Phase::rides;
    if (!scratch.solids.bodies().empty()) {
        move_bodies(scratch, world);
        for_each_player([&](std::size_t i, const Command&) { ride(scratch, world, i); });
        scratch.drift = std::nullopt;
    }
    carry_victims(scratch, world);
    for_each_player([&](std::size_t i, const Command&) { finish_one(scratch, world, i); });

    scratch.phase = Phase::aftermath;
    if (scratch.game != nullptr && !scratch.predicting) {
        tell_game(scratch, world);
        scratch.game->on_tick();
    }
    settle(scratch, world);
    if (scratch.game != nullptr) {
        scratch.game->end_tick();
    }
}

void begin_tick(TickScratch& scratch, World& world, bool predicting) {
    scratch.predicting = predicting;
    scratch.phase = Phase::arrivals;
    scratch.commands.clear();
    scratch.impacts.clear();
    scratch.grapplers.clear();
    scratch.told_events = scratch.told_impacts = 0;
    world.events.clear();
    scratch.solids.place(world.tick, world.props, world.platform_orders);
    if (scratch.game != nullptr) {
        scratch.game->begin_tick(world);
    }
}

}  // namespace

struct Simulator::Workspace : TickScratch {
    explicit Workspace(Scene played_scene) : TickScratch{std::move(played_scene)} {
        if (scene.script) {
            script = std::make_unique<script::ScriptGame>(*this);
            game = script.get();
        }
    }

    std::unique_ptr<script::ScriptGame> script;
};

Simulator::Simulator(Scene scene) : workspace_{std::make_unique<Workspace>(std::move(scene))} {}
Simulator::~Simulator() = default;
Simulator::Simulator(Simulator&&) noexcept = default;
Simulator& Simulator::operator=(Simulator&&) noexcept = default;

const Scene& Simulator::scene() const {
    return workspace_->scene;
}

void Simulator::set_game(Game* game) {
    workspace_->game = game;
}

TickScratch& Simulator::scratch() {
    return *workspace_;
}

void Simulator::step(World& world, const TickInput& input) {
    TickScratch& scratch = *workspace_;
    assert(world.trails.size() == world.players.size() * scratch.scene.trail_ticks());
    begin_tick(scratch, world, false);
    apply_arrivals(scratch, world, input);
    gather_commands(scratch, world, input);
    make_room(scratch, world);
    for (std::size_t i = 0; scratch.game != nullptr && i < input.messages.size(); ++i) {
        scratch.game->on_message(input.messages[i]);
    }
    play(scratch, world, 0);
    extend_trails(scratch, world);
    ++world.tick;
}

void Simulator::predict(World& world, PlayerId player, const Command& command,
                        std::span<const Vec3> leads) {
    const Player* own = find_player(world, player);
    assert(own != nullptr);
    begin_tick(*workspace_, world, true);
    workspace_->commands.push_back(command);
    play(*workspace_, world, own - world.players.data(), leads);
    ++world.tick;
}

void Simulator::think(const World& world, PlayerId bot, BotMind& mind) {
    if (workspace_->script) {
        workspace_->script->think(world, bot, mind);
    }
}

const ScriptOutput& Simulator::script_output() const {
    static const ScriptOutput nothing;
    return workspace_->script ? workspace_->script->output() : nothing;
}

}  // namespace footfall

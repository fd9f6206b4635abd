#include "tests/script/play.hpp"

#include <algorithm>

#include "sim/state/fields.hpp"

namespace footfall::test {
namespace {

Scene loaded_scene(std::string source) {
    const Result<Scene> scene = scene_with(std::move(source));
    REQUIRE_MESSAGE(scene, scene.error().message);
    return *scene;
}

}  // namespace

Result<Scene> scene_with(std::string source, Level level) {
    return with_script(make_scene(std::move(level), default_tuning()).value(),
                       {{"game.lua", std::move(source)}});
}

std::string load_error(std::string source) {
    const Result<Scene> scene = scene_with(std::move(source));
    return scene ? "" : scene.error().message;
}

std::string first_failure(std::string source) {
    Play play{std::move(source)};
    play.may_fail = true;
    play.add();
    play.join(Vec3{3, 0, 0});
    return play.failures.empty() ? "" : play.failures[0].message;
}

Play::Play(std::string source, Table params)
    : Play{loaded_scene(std::move(source)), 1, 0, std::move(params)} {}

Play::Play(const Scene& scene, std::uint64_t seed, std::uint64_t secret_seed, Table params)
    : simulator{scene},
      world{make_world(scene, seed, secret_seed, std::move(params))},
      witness_{scene} {}

PlayerId Play::add(std::optional<Vec3> position, Table params) {
    const auto id = static_cast<PlayerId>(world.next_player_id + input_.joins.size());
    input_.joins.push_back({.id = id, .position = position, .params = std::move(params)});
    if (position) {
        input_.joins.back().yaw = 0;
    }
    commands[id] = {};
    return id;
}

void Play::remove(PlayerId id) {
    input_.leaves.push_back(id);
    commands.erase(id);
}

void Play::send(PlayerId from, std::string name, Table fields) {
    input_.messages.push_back({from, std::move(name), std::move(fields)});
}

PlayerId Play::join(std::optional<Vec3> position, Table params) {
    const PlayerId id = add(position, std::move(params));
    tick();
    return id;
}

void Play::press(PlayerId id, std::string_view button) {
    commands[id].pressed |= bit(button_named(button, scene().declared()).value());
    tick();
}

void Play::hold(PlayerId id, std::string_view button, bool held) {
    const std::uint32_t mask = bit(button_named(button, scene().declared()).value());
    commands[id].held = held ? commands[id].held | mask : commands[id].held & ~mask;
}

void Play::move(PlayerId id, float right, float forward, float yaw) {
    const Command stick = make_command(right, forward, yaw, 0);
    commands[id].right = stick.right;
    commands[id].forward = stick.forward;
    commands[id].yaw = stick.yaw;
}

void Play::tick(int count) {
    for (; count > 0; --count) {
        for (auto& [id, command] : commands) {
            is_npc(id) ? input_.npc_commands.push_back({id, command})
                       : input_.commands.push_back(command);
            command.pressed = 0;
        }
        std::vector<std::uint32_t> saved;
        save_world(world, saved);
        Result<World> copy = load_world(saved);
        REQUIRE_MESSAGE(copy, copy.error().message);
        const Result<> fits = check_world(*copy, scene());
        REQUIRE_MESSAGE(fits, fits.error().message);

        simulator.step(world, input_);
        witness_.step(*copy, input_);
        REQUIRE((world == *copy));
        last_input = std::exchange(input_, {});

        const ScriptOutput& output = simulator.script_output();
        REQUIRE_MESSAGE((may_fail || output.failures.empty()), to_string(output.failures[0]));
        failures.insert(failures.end(), output.failures.begin(), output.failures.end());
        printed_.insert(printed_.end(), output.printed.begin(), output.printed.end());
        events_.insert(events_.end(), world.events.begin(), world.events.end());
    }
}

const Player& Play::operator[](PlayerId id) const {
    const Player* player = find_player(world, id);
    REQUIRE(player != nullptr);
    return *player;
}

std::string_view Play::state_of(PlayerId id) const {
    return name_of((*this)[id].state, scene().declared());
}

std::size_t Play::count(std::string_view event) const {
    const EventType type = event_named(event, scene().declared()).value();
    return static_cast<std::size_t>(std::ranges::count(events_, type, &Event::type));
}

}  // namespace footfall::test

#include "tests/golden/verifier/workout.hpp"

#include "sim/math/random.hpp"
#include "sim/state/fields.hpp"
#include "sim/tick/simulator.hpp"
#include "tests/golden/verifier/script_level.hpp"

namespace footfall::test {
namespace {

/// A script that has used this much has shown what it does, and more would only be slow.
constexpr std::int64_t enough_instructions = 3'000'000;

Command busy_command(Random& random) {
    Command command{.forward = 10000, .held = bit(Button::run)};
    command.yaw = static_cast<std::int16_t>(random.below(4) == 0 ? random.below(18000) : 0);
    command.rewind = static_cast<std::uint8_t>(random.below(8));
    command.pressed = random.below(2) == 0 ? 1U << random.below(first_script_button + 1) : 0;
    command.pressed |= random.below(8) == 0 ? bit(Button::attack) : 0;
    command.held |= random.below(3) == 0 ? 1U << first_script_button : 0;
    return command;
}

/// They start by the ladder, and one later leaves as another joins.
TickInput busy_input(const World& world, Random& random) {
    TickInput input;
    if (world.tick == 0) {
        input.joins = {{1, Vec3{52, 0, 1}}, {2, Vec3{52, 0, 2}}, {3}};
    } else if (world.tick == 20) {
        input.leaves = {3};
        input.joins = {{4, Vec3{10, 0, 2}, 0.0F, {{"team", {std::int64_t{2}}}}}};
    }
    for (int i = 0; i < 3; ++i) {
        input.commands.push_back(busy_command(random));
    }
    for (const Player& npc : std::span{world.players}.subspan(count_people(world))) {
        input.npc_commands.push_back({npc.id, busy_command(random)});
    }
    if (world.tick % 7 == 0) {
        input.messages.push_back({random.below(4), "say", {{"to", {std::int64_t{3}}}}});
    }
    return input;
}

void take_in(Workout& workout, const ScriptOutput& output) {
    std::string text;
    for (const ScriptFailure& failure : output.failures) {
        text += to_string(failure);
    }
    for (const std::string& line : output.printed) {
        text += line;
    }
    for (const char letter : text) {
        workout.hash = workout.hash * 31 + static_cast<unsigned char>(letter);
    }
    workout.hash = Random{workout.hash ^ static_cast<std::uint64_t>(output.instructions)}.next();
    workout.failures += output.failure_count;
    workout.printed += output.printed.size();
}

Result<World> saved_and_loaded(const World& world, const Scene& scene) {
    std::vector<std::uint32_t> words;
    save_world(world, words);
    return load_world(words).and_then([&](const World& loaded) {
        return check_world(loaded, scene).map([&] { return loaded; });
    });
}

Result<> check_outside_the_tick(Simulator& simulator, const World& world, Workout& workout) {
    World copy = world;
    BotMind mind;
    simulator.think(copy, 1, mind);
    take_in(workout, simulator.script_output());
    if (copy != world) {
        return fail("a thought changed the world");
    }
    simulator.predict(copy, 1, {.pressed = 1U << first_script_button});
    take_in(workout, simulator.script_output());
    // Player 1 has the first row.
    if (copy.game.players.size() > 0) {
        copy.game.players.put(1, world.game.players[0]);
    }
    copy.game.event_words = world.game.event_words;
    return copy.game == world.game ? Result<>{} : fail("a prediction changed what is not its own");
}

}  // namespace

Result<Workout> work_out(const std::string& source, std::uint32_t ticks) {
    static const Scene bare = [] {
        Tuning tuning = default_tuning();
        return apply_preset("adventure", tuning)
            .and_then([&] { return make_scene(script_level(), tuning, min_tick_rate); })
            .value();
    }();
    const Result<Scene> scene = with_script(bare, {{"game.lua", source}});
    Workout workout{.loaded = scene.has_value()};
    if (!scene) {
        return workout;
    }
    Simulator simulator{*scene};
    Simulator witness{*scene};
    World world = make_world(*scene, 1, 2, {{"mode", {true}}});
    Result<World> copy = world;
    Random random{3};
    for (std::int64_t spent = 0; world.tick < ticks && spent < enough_instructions;) {
        const TickInput input = busy_input(world, random);
        simulator.step(world, input);
        witness.step(*copy, input);
        spent += simulator.script_output().instructions;
        workout.hash ^= hash_world(world);
        take_in(workout, simulator.script_output());
        const bool agrees = *copy == world &&
                            witness.script_output().failures == simulator.script_output().failures;
        copy = agrees ? saved_and_loaded(world, *scene) : fail("another simulator went elsewhere");
        const Result<> checked = copy.and_then(
            [&](const World&) { return check_outside_the_tick(witness, world, workout); });
        if (!checked) {
            return fail("after tick " + std::to_string(world.tick - 1) + ", " +
                        checked.error().message);
        }
        spent += witness.script_output().instructions;
    }
    return workout;
}

}  // namespace footfall::test

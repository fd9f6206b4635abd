#include "tests/referee/referee.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cstdlib>
#include <limits>

#include "tests/bot/bot_match.hpp"
#include "tests/support/files.hpp"
#include "tools/importer/load.hpp"
#include "tools/lib/level/load_scene.hpp"

namespace footfall::test {
namespace {

std::uint32_t setting(const char* variable, std::uint32_t otherwise) {
    const char* text = std::getenv(variable);
    return text != nullptr ? static_cast<std::uint32_t>(std::stoul(text)) : otherwise;
}

/// tests/full/bots_on_levels.sh sets the variables for a long match.
void play_under_referee(const std::filesystem::path& level, std::string_view preset) {
    const std::string name = level.empty() ? "playground" : level.filename().string();
    if (const char* only = std::getenv("REFEREE_ONLY");
        only != nullptr && !fmt::format("{} {}", name, preset).ends_with(only)) {
        return;
    }
    Tuning tuning = default_tuning();
    REQUIRE(apply_preset(preset, tuning));
    const Scene scene = importer::load_scene({level}, tuning).value();
    const std::uint32_t seconds = setting("REFEREE_SECONDS", 10);
    const std::uint32_t seed = setting("REFEREE_SEED", 1);
    BotMatch match{scene, bots::Behavior::mixed, 64, seed};
    Referee referee{scene};
    while (match.world.tick < std::uint64_t{seconds} * scene.tick_rate) {
        match.step();
        referee.watch(match.world, match.input.commands);
    }
    const std::vector<std::string> faults = referee.faults();
    fmt::print("{}, preset {}, seed {}: 64 bots for {} s, at most {:.1f} mm deep, {} faults\n",
               name, preset, seed, seconds, referee.deepest() * 1000, faults.size());
    for (const std::string& fault : faults) {
        FAIL_CHECK(fault);
    }
    // In a short match they may not come upon a ledge.
    if (preset == "adventure" && seconds >= 300) {
        for (const State state : {State::ledge_hang, State::mantle, State::ladder, State::grab}) {
            fmt::print("    {} times in {}\n", referee.entries(state), name_of(state));
            CHECK((referee.entries(state) > 0 ||
                   (state == State::ladder && scene.level->ladders.empty())));
        }
    }
}

TEST_CASE("bots never enter, cross or stick in the playground") {
    play_under_referee({}, "default");
    play_under_referee({}, "action");
    play_under_referee({}, "adventure");
}

TEST_CASE("bots never enter, cross or stick in exported levels") {
    if (const auto levels = public_levels()) {
        for (const char* name : {"dungeon.obj", "test_map01.obj", "zdm2.glb"}) {
            play_under_referee(*levels / "walkable" / name, "default");
            play_under_referee(*levels / "walkable" / name, "adventure");
        }
    }
}

TEST_CASE("a player who catches a corner of an exported level keeps its hands on it") {
    const auto levels = public_levels();
    if (!levels) {
        return;
    }
    Tuning tuning = default_tuning();
    REQUIRE(apply_preset("adventure", tuning));
    Simulator simulator{importer::load_scene({*levels / "walkable" / "zdm2.glb"}, tuning).value()};
    World world = make_world(simulator.scene(), 1);
    Referee referee{simulator.scene()};
    TickInput input{.joins = {{1, Vec3{-17.9994F, -7.6F, -5.5746F}, 90}},
                    .commands = {make_command(0, 1, 90, 0)}};
    while (world.tick < 30) {
        simulator.step(world, input);
        input.joins.clear();
        referee.watch(world, input.commands);
    }
    CHECK(referee.entries(State::ledge_hang) > 0);
    CHECK(referee.faults().empty());
}

/// The faults in a made-up match beside a wall at x = 5: each place is held for `ticks`.
std::string verdict_on(const std::vector<Vec3>& places, State state = State::run, int ticks = 1,
                       std::optional<Vec3> bystander = {}) {
    Level level;
    add_quad(level.mesh, {-9, 0, -9}, {9, 0, -9}, {9, 0, 9}, {-9, 0, 9});
    add_quad(level.mesh, {5, 0, -9}, {5, 3, -9}, {5, 3, 9}, {5, 0, 9});
    Referee referee{make_scene(level, default_tuning()).value()};
    World world;
    world.players = {{{.id = 1, .height = 1.8F}}};
    if (bystander) {
        world.players.push_back({{.id = 2, .position = *bystander, .height = 1.8F}});
    }
    Player& player = world.players[0];
    player.state = state;
    for (const Vec3 place : places) {
        player.position = place;
        for (int i = 0; i < ticks; ++i, ++player.state_ticks) {
            ++world.tick;
            referee.watch(world, {make_command(0, 1, 0, 0), {}});
        }
    }
    std::string verdict;
    for (const std::string& fault : referee.faults()) {
        verdict += fault.substr(fault.find(": ") + 2);
    }
    return verdict;
}

TEST_CASE("the referee sees each kind of fault") {
    CHECK(verdict_on({{0, 0, 0}, {0, -0.009F, 0}, {4.729F, 0, 0}}).empty());
    CHECK(verdict_on({{0, -0.02F, 0}}) == "inside the level by 0.0200 m");
    CHECK(verdict_on({{4.75F, 0, 0}}) == "inside the level by 0.0300 m");
    CHECK(verdict_on({{4, 0, 0}, {6, 0, 0}}) == "crossed a surface from (4, 0, 0)");
    CHECK(verdict_on({{std::numeric_limits<float>::quiet_NaN(), 0, 0}}) == "not finite position");
    CHECK(verdict_on({{1, 0, 0}}, State::run, 1300) == "trapped in a place ");
    CHECK(verdict_on({{1, 0, 0}, {2, 0, 0}}, State::slide, 700) == "trapped in a state ");
    CHECK(verdict_on({{}}, State::run, 70, Vec3{0, 1.795F, 0}).empty());
    CHECK(verdict_on({{}}, State::run, 50, Vec3{0, 1.7F, 0}).empty());
    CHECK(verdict_on({{}}, State::run, 70, Vec3{0, 1.7F, 0}).starts_with("inside another player"));
    CHECK(verdict_on({{4.7F, 1, 0}}, State::ledge_hang) == "hangs from nothing ");
    CHECK(verdict_on({{4.7F, 1, 0}}, State::ladder) == "climbs nothing ");
    CHECK(verdict_on({{4.7F, 1, 0}}, State::mantle, 50) == "trapped in a state ");
    CHECK(verdict_on({{}}, State::grabbed, 2) == "in a grab alone ");
}

}  // namespace
}  // namespace footfall::test

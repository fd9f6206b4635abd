#include <doctest/doctest.h>

#include <set>

#include "sim/playground/playground.hpp"
#include "tests/bot/bot_match.hpp"

namespace footfall::test {
namespace {

/// A floor 20 m square, with a drop all round it or walls.
Scene square_yard(bool walled) {
    Level level;
    add_box(level.mesh, {{-10, -1, -10}, {10, 0, 10}});
    for (const float side : {-10.5F, 10.0F}) {
        if (walled) {
            add_box(level.mesh, {{side, 0, -10}, {side + 0.5F, 4, 10}});
            add_box(level.mesh, {{-10, 0, side}, {10, 4, side + 0.5F}});
        }
    }
    level.spawns = {{{-3, 0, 0}}, {{3, 0, 0}}, {{0, 0, 3}}, {{0, 0, -3}}};
    return make_scene(level, default_tuning()).value();
}

struct Observed {
    std::set<State> states;
    std::set<Direction> rolls;
    std::set<EventType> events;
    std::set<int> thrown;
    std::vector<Command> commands;
    float mean_speed = 0;
    float locked_share = 0;
    float against_wall_share = 0;
};

Observed observe(const Scene& scene, bots::Behavior behavior, std::uint32_t count,
                 std::uint32_t seconds, std::uint64_t seed = 1) {
    BotMatch match{scene, behavior, count, seed};
    Observed seen;
    const std::uint32_t ticks = seconds * scene.tick_rate;
    const float share = 1.0F / static_cast<float>(count * ticks);
    while (match.world.tick < ticks) {
        match.step();
        seen.commands.push_back(match.input.commands.front());
        for (const Player& player : match.world.players) {
            if (player.state_ticks == 0) {
                seen.states.insert(player.state);
            }
            if (player.state == State::roll) {
                seen.rolls.insert(player.direction);
            }
            const float from_centre =
                std::max(std::fabs(player.position.x), std::fabs(player.position.z));
            seen.mean_speed += player.ground_speed * share;
            seen.locked_share += player.target != 0 ? share : 0;
            seen.against_wall_share += from_centre > 9.7F ? share : 0;
        }
        for (const Event& event : match.world.events) {
            seen.events.insert(event.type);
        }
        for (const Projectile& projectile : match.world.projectiles) {
            seen.thrown.insert(projectile.weapon);
        }
    }
    return seen;
}

TEST_CASE("the same seed gives the same commands, and another seed others") {
    const Scene yard = square_yard(true);
    const std::vector<Command> commands = observe(yard, bots::Behavior::mixed, 4, 10, 7).commands;
    CHECK(observe(yard, bots::Behavior::mixed, 4, 10, 7).commands == commands);
    CHECK(observe(yard, bots::Behavior::mixed, 4, 10, 8).commands != commands);
}

TEST_CASE("mixed bots use every move and weapon") {
    const Scene playground = make_scene(playground_level(), default_tuning()).value();
    const Observed seen = observe(playground, bots::Behavior::mixed, 32, 60);
    for (const State state : {State::idle, State::rest, State::walk, State::run, State::slide,
                              State::roll, State::jump, State::fall, State::hit, State::dead}) {
        CHECK_MESSAGE(seen.states.contains(state), std::string{name_of(state)});
    }
    CHECK(seen.rolls ==
          std::set{Direction::front, Direction::back, Direction::left, Direction::right});
    CHECK(seen.thrown == std::set{1, 2});
    CHECK(seen.events.contains(EventType::punch));
}

TEST_CASE("mixed bots use every move of the preset adventure") {
    Tuning tuning = default_tuning();
    REQUIRE(apply_preset("adventure", tuning));
    BotMatch match{make_scene(playground_level(true), tuning).value(), bots::Behavior::mixed, 32,
                   1};
    std::set<std::string> seen;
    const auto note = [&](bool happens, const char* what) {
        if (happens) {
            seen.insert(what);
        }
    };
    while (match.world.tick < 60 * default_tick_rate) {
        const std::vector<Player> before = match.world.players;
        match.step();
        for (std::size_t i = 0; i < before.size(); ++i) {
            const Player& was = before[i];
            const Player& is = match.world.players[i];
            note(is.state == State::ledge_hang && is.state_ticks > 30 && is.ground_speed > 0.9F,
                 "shimmy");
            note(was.state == State::mantle && is.grounded, "mantle");
            note(was.state == State::ladder && is.grounded && is.position.y > 3,
                 "climb to the top");
            note(was.state == State::ladder && is.state == State::wall_jump, "kick");
            note(was.state == State::grabbed && is.state == State::hit, "throw");
            note(is.state == State::crouch && is.height == tuning.crouch.height, "held crouch");
            note(is.air_jumps > 0, "air jump");
            note(is.state == State::jump && was.jump_held && !is.jump_held, "cut jump");
        }
    }
    CHECK(seen == std::set<std::string>{"shimmy", "mantle", "climb to the top", "kick", "throw",
                                        "held crouch", "air jump", "cut jump"});
}

TEST_CASE("wandering bots keep moving and turn away from walls") {
    const Observed seen = observe(square_yard(true), bots::Behavior::wander, 4, 60);
    CHECK(seen.mean_speed > default_tuning().move.walk_speed);
    CHECK(seen.against_wall_share < 0.02F);
    CHECK(seen.events == std::set{EventType::join});
}

TEST_CASE("wandering bots turn away from drops") {
    CHECK_FALSE(
        observe(square_yard(false), bots::Behavior::wander, 4, 120).states.contains(State::fall));
}

TEST_CASE("a bot that crouches under a low roof finds its way out") {
    Level level;
    add_box(level.mesh, {{-30, -1, -30}, {30, 0, 30}});
    add_box(level.mesh, {{-4, 1.2F, -4}, {4, 1.5F, 4}});
    level.spawns = {{{10, 0, 0}}};
    const Scene scene = make_scene(level, default_tuning()).value();
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        BotMatch match{scene, bots::Behavior::wander, 1, seed};
        match.step();
        Player& player = match.world.players[0];
        player.position = {};
        player.height = scene.tuning.slide.height;
        player.state = State::crouch;
        // The farthest corner is 6 s away at a crouch.
        while (player.state == State::crouch && match.world.tick < 12 * scene.tick_rate) {
            match.step();
        }
        CHECK(player.state != State::crouch);
    }
}

TEST_CASE("fighting bots lock on and kill") {
    const Observed seen = observe(square_yard(true), bots::Behavior::fight, 4, 40);
    CHECK(seen.locked_share > 0.5F);
    CHECK(seen.events.contains(EventType::death));
}

TEST_CASE("idle bots stand still until they rest") {
    const Observed seen = observe(square_yard(true), bots::Behavior::idle, 2, 8);
    CHECK(seen.mean_speed == 0);
    CHECK(seen.states.contains(State::rest));
}

}  // namespace
}  // namespace footfall::test

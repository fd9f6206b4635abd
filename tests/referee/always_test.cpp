// What must hold on any level, tried on seeded random geometry, tuning and input.
// ALWAYS_SEEDS=1000 tries more of them.

#include <doctest/doctest.h>

#include "sim/math/random.hpp"
#include "sim/tick/simulator.hpp"
#include "tests/referee/referee.hpp"
#include "tests/sim/yard/pens.hpp"

namespace footfall::test {
namespace {

constexpr std::uint32_t pen_players = 6;

Tuning random_tuning(Random& random) {
    Tuning tuning = default_tuning();
    if (random.chance(0.3F)) {
        REQUIRE(apply_preset("action", tuning));
    }
    if (random.chance(0.5F)) {
        tuning.capsule.radius = random.between(0.25F, 0.5F);
        tuning.capsule.step_height = random.between(0.1F, 0.5F);
        tuning.capsule.slope_limit = random.between(35, 60);
    }
    return tuning;
}

/// Players that drop into a level and press buttons at random, before a referee.
class Romp {
public:
    Romp(Random& random, const Mesh& mesh, const Tuning& tuning)
        : random_{random},
          simulator_{make_scene({.mesh = mesh}, tuning,
                                std::array{30U, 60U, 60U, 144U}.at(random.below(4)))
                         .value()},
          referee_{simulator_.scene()},
          world_{make_world(simulator_.scene(), 1)} {
        for (PlayerId id = 1; id <= pen_players; ++id) {
            input_.joins.push_back({id, random_spot(random) * 0.85F + upward(7)});
        }
        input_.commands.resize(pen_players);
    }

    /// Calls `decide(player, command)` before each tick.
    void play(float seconds, auto decide) {
        const auto rate = static_cast<float>(simulator_.scene().tick_rate);
        for (int left = static_cast<int>(seconds * rate); left > 0; --left) {
            for (std::size_t i = 0; i < world_.players.size(); ++i) {
                input_.commands[i].pressed = 0;
                decide(world_.players[i], input_.commands[i]);
            }
            simulator_.step(world_, input_);
            referee_.watch(world_, input_.commands);
            input_.joins.clear();
        }
    }

    void mash(Command& command, std::uint8_t allowed) {
        if (random_.chance(2 * simulator_.scene().tick_seconds())) {
            const auto buttons =
                static_cast<std::uint8_t>(random_.next() & random_.next() & allowed);
            command = make_command(0, 1, random_.between(-180, 180), 0, buttons);
        }
    }

    /// How far a player gets by walking and jumping about, in a world that the others have left.
    float farthest_alone(const Player& player) {
        World world = world_;
        TickInput input{.commands = {{}}};
        for (const Player& other : world.players) {
            if (other.id != player.id) {
                input.leaves.push_back(other.id);
            }
        }
        float farthest = 0;
        for (int yaw = 0; yaw < 360; yaw += 60) {
            input.commands[0] =
                make_command(0, 1, static_cast<float>(yaw), 0, yaw > 180 ? bit(Button::jump) : 0);
            for (std::uint32_t tick = 0; tick < simulator_.scene().tick_rate * 2 / 5; ++tick) {
                simulator_.step(world, input);
                input.leaves.clear();
                farthest = std::max(farthest, length(world.players[0].position - player.position));
            }
        }
        return farthest;
    }

    const std::vector<Player>& players() const { return world_.players; }

    void check_referee() const {
        for (const std::string& fault : referee_.faults()) {
            FAIL_CHECK(fault);
        }
    }

private:
    Random& random_;
    Simulator simulator_;
    Referee referee_;
    World world_;
    TickInput input_;
};

}  // namespace

TEST_CASE("always: a player stays out of solids, comes to rest, and can move on") {
    for (std::uint64_t seed = 0; seed < seed_count(); ++seed) {
        CAPTURE(seed);
        Random random{seed};
        const Mesh mesh = junk_pen(random);
        Romp romp{random, mesh, random_tuning(random)};
        romp.play(12, [&](const Player&, Command& command) { romp.mash(command, 0xFF); });

        romp.play(5, [](const Player&, Command& command) { command = {}; });
        const std::vector<Player> resting = romp.players();
        romp.play(0.5F, [](const Player&, Command&) {});
        for (std::size_t i = 0; i < resting.size(); ++i) {
            CAPTURE(i);
            const bool respawned = resting[i].state == State::dead;
            CHECK((respawned || length(romp.players()[i].position - resting[i].position) < 1e-4F));
            CHECK((respawned || resting[i].grounded));
        }

        // Each tries alone, since another player in the only way out is no trap.
        for (const Player& player : romp.players()) {
            CAPTURE(player.id);
            CHECK(romp.farthest_alone(player) > 0.02F);
        }
        romp.check_referee();
    }
}

TEST_CASE("always: hanging, mantling and grabbing keep players out of solids, and can be left") {
    Tuning tuning = default_tuning();
    REQUIRE(apply_preset("adventure", tuning));
    std::map<State, int> ticks_in;
    for (std::uint64_t seed = 0; seed < (seed_count() + 4) / 5; ++seed) {
        CAPTURE(seed);
        Random random{seed};
        Romp romp{random, junk_pen(random), tuning};
        romp.play(12, [&](const Player& player, Command& command) {
            romp.mash(command, bit(Button::run) | bit(Button::attack));
            command.pressed |= (random.chance(0.05F) ? bit(Button::jump) : 0) |
                               (random.chance(0.1F) ? bit(Button::grab) : 0);
            ++ticks_in[player.state];
        });
        romp.play(2.5F,
                  [](const Player&, Command& command) { command = {.held = bit(Button::crouch)}; });
        for (const Player& player : romp.players()) {
            CHECK(player.state < State::ledge_hang);
        }
        romp.check_referee();
    }
    for (const State state : {State::ledge_hang, State::mantle, State::grab}) {
        CHECK(ticks_in[state] > 0);
    }
}

TEST_CASE("always: a player gains no height from slopes beyond the limit") {
    for (std::uint64_t seed = 0; seed < seed_count(); ++seed) {
        CAPTURE(seed);
        Random random{seed};
        const Tuning tuning = random_tuning(random);
        Romp romp{random, steep_pen(random, tuning.capsule.slope_limit), tuning};
        std::array<float, pen_players> lowest{};
        lowest.fill(1e9F);
        float gain = 0;
        romp.play(12, [&](const Player& player, Command& command) {
            romp.mash(command, bit(Button::run) | bit(Button::roll) | bit(Button::slide));
            float& low = lowest.at(player.id - 1);
            low = std::min(low, player.position.y);
            gain = std::max(gain, player.position.y - low);
        });
        CHECK(gain < 0.001F);
        romp.check_referee();
    }
}

}  // namespace footfall::test

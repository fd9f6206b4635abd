// A client that nobody disturbs is never corrected, whatever move it makes.

#include <set>

#include "tests/netcode/common.hpp"

namespace footfall::test {
namespace {

/// Ahead of the spawn point is a block 3 m high, with a ladder at x = 2. Behind it is ice.
Scene climbing_scene(bool on_ferry) {
    Level level{.spawns = {{{0, 0, -0.6F}}},
                .surfaces = {"ice"},
                .ladders = {{{2, 0, -1}, {2, 3, -1}, 0, 2}}};
    add_box(level.mesh, {{-30, -1, -30}, {30, 0, 30}});
    add_box(level.mesh, {{-4, 0, -9}, {4, 3, -1}});
    add_quad(level.mesh, {-30, 0, 2}, {-30, 0, 30}, {30, 0, 30}, {30, 0, 2});
    level.mesh.surfaces.resize(24);
    level.mesh.surfaces.resize(26, 1);
    if (on_ferry) {
        level.platforms.push_back({std::exchange(level.mesh, {}), {{}, {40, 10, 0}}, 0.5F});
        add_box(level.mesh, {{-1, -21, -1}, {1, -20, 1}});
        level.ladders[0].platform = 1;
    }
    Tuning tuning = default_tuning();
    REQUIRE(apply_preset("adventure", tuning));
    REQUIRE(set_named("surface.ice.response", tuning, 0.1));
    return make_scene(level, tuning).value();
}

struct Input {
    Time time;
    float right = 0;
    float forward = 0;
    std::uint32_t held = 0;
    float yaw = 0;
};

/// Plays the inputs at a round trip of 200 ms, and returns the states that the server went through.
std::set<State> play_uncorrected(TestNetwork& network, Guest& guest,
                                 const std::vector<Input>& inputs) {
    network.run(2s);
    const auto corrections = guest.client().stats().corrections;
    std::set<State> states;
    network.on_tick = [&](const server::PlayedTick&) {
        states.insert(network.player(guest.id()).state);
    };
    std::uint32_t held = 0;
    for (const Input& input : inputs) {
        Command command = make_command(input.right, input.forward, input.yaw, 0);
        command.held = input.held;
        command.pressed = input.held & ~std::exchange(held, input.held);
        guest.give(command);
        network.run(input.time);
    }
    guest.give({});
    network.run(1s);
    network.on_tick = {};
    CHECK(guest.client().stats().corrections == corrections);
    return states;
}

void check_predicted(const std::vector<Input>& inputs, const std::set<State>& expected) {
    for (const bool on_ferry : {false, true}) {
        CAPTURE(on_ferry);
        TestNetwork network{{.scene = climbing_scene(on_ferry)}};
        Guest& guest = network.join({.link = round_trip(200ms)});
        CHECK(std::ranges::includes(play_uncorrected(network, guest, inputs), expected));
    }
}

constexpr std::uint32_t jump_button = bit(Button::jump);
constexpr std::uint32_t crouch_button = bit(Button::crouch);

}  // namespace

TEST_CASE("a hang, a shimmy, a drop and a mantle are predicted") {
    check_predicted({{1s, 0, 1, jump_button},
                     {1s, -1, 0},
                     {1s, 0, 0, crouch_button},
                     {500ms},
                     {1s, 0, 1, jump_button},
                     {100ms},
                     {1s, 0, 0, jump_button}},
                    {State::ledge_hang, State::fall, State::mantle});
}

TEST_CASE("a ladder is predicted: up, over its top, down again and off it") {
    check_predicted(
        {{1s, 1, 0}, {500ms}, {2500ms, 0, 1}, {1200ms, 0, -1}, {300ms}, {1s, 0, 0, jump_button}},
        {State::ladder, State::wall_jump});
}

TEST_CASE("a held crouch, an air jump, a cut jump and ice are predicted") {
    check_predicted({{1s, 0, -1, crouch_button},
                     {100ms, 0, -1, jump_button},
                     {200ms, 0, -1},
                     {1s, 0, -1, jump_button},
                     {1s, 1, 0}},
                    {State::crouch, State::jump});
}

TEST_CASE("a grab of one who stands still is predicted, with its walk and its throw") {
    for (const bool on_ferry : {false, true}) {
        CAPTURE(on_ferry);
        Level level = *climbing_scene(on_ferry).level;
        // Each faces the other, whichever of the two it is given.
        level.spawns = {{{0, 0, 0.5F}, 90}, {{-0.9F, 0, 0.5F}, -90}};
        TestNetwork network{{.scene = make_scene(level, climbing_scene(false).tuning).value()}};
        Guest& holder = network.join({.link = round_trip(200ms)});
        const PlayerId victim = network.join().id();
        const float yaw = network.player(holder.id()).yaw;
        const auto states = play_uncorrected(network, holder,
                                             {{200ms, 0, 0, bit(Button::grab), yaw},
                                              {1s, 0, 1, 0, yaw + 20},
                                              {300ms, 0, 0, bit(Button::attack), yaw}});
        CHECK(states.contains(State::grab));
        CHECK(network.player(victim).health == 90);
    }
}

TEST_CASE("both clients show the holder's hands on the victim's collar while the two walk") {
    Level level = *climbing_scene(false).level;
    level.spawns = {{{0, 0, 0.5F}, 90}, {{-0.9F, 0, 0.5F}, -90}};
    TestNetwork network{{.scene = make_scene(level, climbing_scene(false).tuning).value()}};
    Guest& holder = network.join({.link = round_trip(200ms)});
    Guest& victim = network.join({.link = round_trip(200ms)});
    network.run(2s);
    holder.give(press(Button::grab, make_command(0, 1, network.player(holder.id()).yaw, 0)));
    network.run(1s);
    for (Guest* guest : {&holder, &victim}) {
        const Ik hands = seen_by(*guest, holder.id()).ik;
        const Vec3 neck = seen_by(*guest, victim.id()).position + upward(0.8F * 1.8F);
        // The collar is 0.4 of the capsule's radius in front of the neck.
        CHECK(std::fabs(length(lerp(hands.left_hand.target, hands.right_hand.target, 0.5F) - neck) -
                        0.4F * 0.28F) < 0.01F);
    }
}

TEST_CASE("a client of the first release is shown a hang as a wall grab, and a mantle as a jump") {
    TestNetwork network{{.scene = climbing_scene(false)}};
    Guest& climber = network.join();
    Guest& old = network.join({.role = transport::Role::spectator,
                               .client = {.dialect = snapshot::Dialect::first_release}});
    Guest& recent = network.join({.role = transport::Role::spectator});
    climber.give(press(Button::jump, {.forward = 10000}));
    network.run(2s);
    CHECK(seen_by(recent, climber.id()).state == State::ledge_hang);
    CHECK(seen_by(old, climber.id()).state == State::wall_grab);
    CHECK(std::fabs(seen_by(old, climber.id()).ik.left_hand.target.y - 3) < 0.01F);
    climber.give(press(Button::jump));
    REQUIRE(
        network.run_until([&] { return seen_by(recent, climber.id()).state == State::mantle; }));
    network.run(100ms);
    CHECK(seen_by(old, climber.id()).state == State::jump);
}

}  // namespace footfall::test

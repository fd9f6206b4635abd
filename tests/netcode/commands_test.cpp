#include "tests/netcode/common.hpp"

namespace footfall::test {

TEST_CASE("a press acts exactly once, whatever becomes of its packets") {
    Link fate;
    SUBCASE("lost") {
        fate = {.loss = 1};
    }
    SUBCASE("late") {
        fate = {.latency = 400ms};
    }
    SUBCASE("doubled") {
        fate = {.latency = 60ms, .jitter = 50ms, .duplicates = 1};
    }
    for (const Time trouble : {Time{40ms}, Time{300ms}, Time{2s}}) {
        TestNetwork network;
        Guest& guest = network.join({.link = round_trip(60ms)});
        network.run(2s);
        const Time until = network.now() + trouble;
        guest.link_for_next = [&] { return network.now() < until ? fate : guest.up; };
        guest.give(press(Button::jump));
        network.run(trouble + 2s);
        CHECK(network.presses[guest.id()] == guest.presses);
        CHECK(count_of(network.events, EventType::jump) == 1);
        CHECK(count_of(guest.events, EventType::jump) == 1);
    }
}

TEST_CASE("each of the 32 buttons is held, and pressed once, over a bad connection") {
    TestNetwork network;
    Guest& guest = network.join({.link = storm});
    std::vector<std::uint32_t> held{0};
    network.on_tick = [&](const server::PlayedTick& tick) {
        if (tick.input.commands[0].held != held.back()) {
            held.push_back(tick.input.commands[0].held);
        }
    };
    std::vector<std::uint32_t> expected{0};
    for (unsigned button = 0; button < 32; ++button) {
        guest.give({.pressed = 1U << button, .held = expected.emplace_back(1U << button)});
        network.run(200ms);
    }
    network.run(1s);
    CHECK(held == expected);
    CHECK(std::ranges::count(network.presses[guest.id()], 1) == 32);
}

TEST_CASE("a late plain command's presses act once, and its held buttons stand in for 250 ms") {
    for (const std::uint16_t extension : {std::uint16_t{0}, std::uint16_t{1}}) {
        TestNetwork network;
        Stranger& client = network.add_stranger();
        client.extension = extension;
        REQUIRE(network.run_until([&] { return client.player != 0; }));
        constexpr Command sent{.pressed = 0x8000'0021, .held = 0x4001'0003};
        client.on_packet = [&](PlainPacket& packet) {
            packet.extension = 1;
            packet.first_tick = 1;
            packet.commands = {sent};
            return true;
        };
        std::vector<Command> applied;
        network.on_tick = [&](const server::PlayedTick& tick) {
            if (tick.input.commands[0] != Command{}) {
                applied.push_back(tick.input.commands[0]);
            }
        };
        network.run(1s);
        std::vector<Command> expected(15, {.held = extension != 0 ? sent.held : 0x01});
        expected[0].pressed = extension != 0 ? sent.pressed : 0x20;
        CHECK(applied == expected);
    }
}

TEST_CASE("each press gets a tick of its own, at any frame rate") {
    for (const Time frame : {Time{1ms}, Time{7ms}, Time{45ms}, Time{250ms}}) {
        TestNetwork network;
        Guest& guest = network.join();
        guest.frame_time = frame;
        // More than one packet has room for.
        for (int i = 0; i < 60; ++i) {
            guest.give(press(Button::lock));
            guest.give({});
        }
        network.run(frame * 60 + 2s);
        CHECK(network.presses[guest.id()][static_cast<int>(Button::lock)] == 60);
    }
}

TEST_CASE("when commands stop, the last repeats for 250 ms without its presses") {
    for (const std::uint32_t rate : {20U, 60U, 240U}) {
        TestNetwork network{{.scene = scene_of(open_field(), rate)}};
        Stranger& client = network.add_stranger();
        REQUIRE(network.run_until([&] { return client.player != 0; }));

        std::vector<Command> applied;
        const std::uint64_t first = network.world().tick + rate / 2;
        network.on_tick = [&](const server::PlayedTick& tick) {
            if (tick.world.tick > first) {
                applied.push_back(tick.input.commands[0]);
            }
        };
        Command last = press(Button::jump, run_forward);
        last.yaw = 1234;
        client.on_packet = [&](PlainPacket& packet) {
            packet.first_tick = first;
            packet.commands = {last};
            return true;
        };
        network.run(3s);

        std::vector<Command> expected(applied.size(), {.yaw = 1234});
        std::fill_n(expected.begin(), 1 + rate / 4,
                    Command{.forward = 10000, .yaw = 1234, .held = bit(Button::run)});
        expected[0] = last;
        CHECK(applied == expected);
        CHECK(length(network.player(client.player).velocity) < 0.001F);
        CHECK(network.connection_of(client).missing_commands == applied.size() - 1);
        CHECK(network.connection_of(client).repeated_commands == rate / 4);
        CHECK(network.connection_of(client).late_commands == 0);
    }
}

TEST_CASE("a client that sends too fast, or in bursts, moves no farther than anyone else") {
    TestNetwork network;
    Stranger& hasty = network.add_stranger();
    Stranger& bursty = network.add_stranger();
    REQUIRE(network.run_until([&] { return hasty.player != 0 && bursty.player != 0; }));
    const std::uint64_t start = network.world().tick;
    std::uint64_t next = start + 2;
    hasty.on_packet = [&](PlainPacket& packet) {
        packet.first_tick = std::exchange(next, next + 2);
        packet.commands.assign(2, run_forward);
        return true;
    };
    std::uint64_t sent_until = start;
    bursty.on_packet = [&](PlainPacket& packet) {
        if (network.world().tick >= sent_until + 120) {
            packet.first_tick = sent_until + 20;
            packet.commands.assign(100, run_forward);
            sent_until += 120;
        }
        return true;
    };
    float fastest = 0;
    network.on_tick = [&](const server::PlayedTick& tick) {
        for (const Player& player : tick.world.players) {
            fastest = std::max(fastest, length(player.velocity));
        }
    };
    network.run(5s);

    const float run_speed = network.scene().tuning.move.run_speed;
    CHECK(fastest <= run_speed * 1.001F);
    for (const Stranger* client : {&hasty, &bursty}) {
        CHECK(-network.player(client->player).position.z > 1);
        CHECK(-network.player(client->player).position.z <= 5 * run_speed);
    }
    CHECK(network.connection_of(bursty).late_commands >= 190);
}

TEST_CASE("the server steers a client's clock, so that commands come just before their tick") {
    for (const double speed : {0.995, 1.0, 1.005}) {
        TestNetwork network;
        Guest& guest = network.join({.link = round_trip(200ms)});
        guest.clock_speed = speed;
        for (const Time trip : {Time{200ms}, Time{40ms}, Time{700ms}}) {
            guest.use(round_trip(trip));
            network.run(8s);
            const std::uint64_t missing = network.connection_of(guest).missing_commands;
            network.run(4s);
            CHECK(network.connection_of(guest).missing_commands == missing);
            // The safety margin, a packet's two ticks, and a frame.
            const double spare =
                guest.client().view().tick - static_cast<double>(network.world().tick);
            CHECK(spare / 60 < std::chrono::duration<double>{trip / 2 + 100ms}.count());
        }
    }
}

TEST_CASE("both ends measure the round trip and the loss") {
    TestNetwork network;
    Guest& guest = network.add({.link = round_trip(120ms)});
    guest.frame_time = 2ms;
    guest.up.loss = 0.25F;
    guest.down.loss = 0.1F;
    network.run(30s);
    const server::ConnectionStats figures = network.connection_of(guest);
    CHECK(std::fabs(figures.round_trip_ms - 120) < 4);
    CHECK(std::fabs(guest.client().stats().round_trip_ms - 120) < 4);
    // Three standard deviations of an average over 200 packets.
    CHECK(std::fabs(figures.loss_up - 0.25F) < 0.07F);
    CHECK(std::fabs(figures.loss_down - 0.1F) < 0.05F);
    CHECK(std::fabs(guest.client().stats().loss - 0.1F) < 0.05F);
}

TEST_CASE("a throw is judged against where its target was on the thrower's screen") {
    Level level = open_field();
    level.spawns = {{.position = {0, 0, 0}}, {.position = {0, 0, -3}}};
    TestNetwork network{{.scene = scene_of(level)}};
    std::array<Guest*, 2> guests{&network.join(), &network.join()};
    std::ranges::sort(guests, {},
                      [&](Guest* guest) { return network.player(guest->id()).position.z; });
    Guest& runner = *guests[0];
    Guest& thrower = *guests[1];
    thrower.use(round_trip(120ms));
    thrower.give(press(Button::weapon1));
    network.run(5s);

    // The ball leaves the hand 0.25 m to the right and 0.5 m ahead, after 0.2 s, at 20 m/s.
    const float lead_time = 0.2F + (3 - 0.5F - 0.28F) / 20;
    runner.give({.right = -10000, .held = bit(Button::run)});
    network.run(1500ms);
    runner.give({.right = 10000, .held = bit(Button::run)});
    network.run(700ms);
    REQUIRE(network.run_until([&] {
        const Avatar seen = seen_by(thrower, runner.id());
        return seen.position.x + seen.velocity.x * lead_time >= 0.2F;
    }));
    thrower.give(press(Button::attack));
    std::uint8_t rewind = 0;
    network.on_tick = [&](const server::PlayedTick& tick) {
        rewind = tick.input.commands[thrower.id() - 1].rewind;
    };
    network.run(1s);

    // Without the rewind the runner would be past by more than its own width and the ball's.
    CHECK(static_cast<float>(rewind) / 60 * network.scene().tuning.move.run_speed > 0.86F);
    CHECK(count_of(network.events, EventType::hit) == 1);
    CHECK(network.finish_and_verify() == "");
}

}  // namespace footfall::test

#include "tests/netcode/common.hpp"

namespace footfall::test {

TEST_CASE("the own player moves at once, long before the server can answer") {
    TestNetwork network;
    Guest& guest = network.join({.link = round_trip(400ms)});
    network.run(1s);
    guest.give(press(Button::jump));
    network.run(50ms);
    CHECK(seen_by(guest, guest.id()).position.y > 0.05F);
    CHECK(network.player(guest.id()).grounded);
}

TEST_CASE("a correction is counted, and shown over several frames") {
    TestNetwork network;
    Guest& guest = network.join({.link = round_trip(100ms)});
    network.run(3s);
    // The server hears of the start 300 ms late, by when the client has walked about 0.4 m.
    guest.up.loss = 1;
    guest.give({.forward = 10000});
    float largest_step = 0;
    Vec3 last = seen_by(guest, guest.id()).position;
    guest.on_frame = [&] {
        const Vec3 now = seen_by(guest, guest.id()).position;
        largest_step = std::max(largest_step, length(now - std::exchange(last, now)));
    };
    network.run(300ms);
    guest.up.loss = 0;
    network.run(1s);
    guest.give({});
    network.run(2s);
    CHECK(guest.client().stats().corrections > 0);
    CHECK(largest_step < 0.045F);  // Walking covers 0.033 m in a frame.
    CHECK(length(last - network.player(guest.id()).position) < 0.001F);
}

TEST_CASE("an own throw appears at once, and becomes the server's without a double or a jump") {
    TestNetwork network;
    Guest& guest = network.join({.link = round_trip(300ms)});
    guest.give(press(Button::weapon1));
    network.run(4s);
    std::vector<Projectile> frames;
    guest.on_frame = [&] {
        const std::vector<Projectile>& shown = guest.client().view().projectiles;
        CHECK(shown.size() <= 1);
        frames.insert(frames.end(), shown.begin(), shown.end());
    };
    guest.give(press(Button::attack));
    network.run(250ms);  // The wind-up takes 200.
    REQUIRE(!frames.empty());
    CHECK(frames.back().id == 0);
    CHECK(network.world().projectiles.empty());

    network.run(1s);
    CHECK(frames.back().id == network.world().projectiles.at(0).id);
    CHECK(frames.size() >= 60);
    for (std::size_t i = 2; i < frames.size(); ++i) {
        CHECK(std::fabs(length(frames[i].position - frames[i - 1].position) - 20.0F / 60) < 0.04F);
    }
    network.run(3s);
    CHECK(guest.client().view().projectiles.empty());
}

TEST_CASE("others' projectiles are shown on their true path, bounces included") {
    TestNetwork network;
    Guest& thrower = network.join();
    Guest& watcher = network.join({.link = round_trip(100ms), .role = transport::Role::spectator});
    thrower.give(press(Button::weapon2));
    network.run(3s);
    std::map<std::uint64_t, Projectile> path;
    network.on_tick = [&](const server::PlayedTick& tick) {
        for (const Projectile& stone : tick.world.projectiles) {
            path[tick.world.tick] = stone;
        }
    };
    std::size_t frames = 0;
    watcher.on_frame = [&] {
        const client::View& view = watcher.client().view();
        REQUIRE(view.projectiles.size() <= 1);
        const auto tick = static_cast<std::uint64_t>(view.others_tick);
        const auto t = static_cast<float>(view.others_tick - static_cast<double>(tick));
        if (path.contains(tick - 1) && path.contains(tick + 3) &&
            path[tick - 1].bounces == path[tick + 3].bounces) {
            REQUIRE(view.projectiles.size() == 1);
            const Vec3 real = lerp(path[tick].position, path[tick + 1].position, t);
            CHECK(length(view.projectiles[0].position - real) < 0.01F);
            ++frames;
        }
    };
    thrower.give(press(Button::attack, {.pitch = 2000}));
    network.run(5s);
    CHECK(count_of(network.events, EventType::projectile_bounce) == 2);
    CHECK(frames > 60);
    CHECK(watcher.client().view().projectiles.empty());
}

TEST_CASE("others move smoothly, from a buffer that grows with the jitter") {
    const auto watch = [](const Link& link) {
        TestNetwork network;
        Guest& runner = network.join();
        Guest& watcher = network.join({.link = link, .role = transport::Role::spectator});
        runner.give(run_forward);
        network.run(4s);
        float last = seen_by(watcher, runner.id()).position.z;
        double behind = 0;
        const float step = network.scene().tuning.move.run_speed / 60;
        watcher.on_frame = [&] {
            const Avatar seen = seen_by(watcher, runner.id());
            // The clock may run 10 % fast or slow, and a place is rounded to 4 mm.
            CHECK(std::fabs(std::exchange(last, seen.position.z) - seen.position.z - step) <
                  0.015F);
            CHECK(length(seen.ik.left.target - seen.position) < 0.8F);
            behind += watcher.client().stats().interpolation_ms / 300.0;
        };
        network.run(5s);
        return behind;
    };
    const double steady = watch(round_trip(150ms));
    CHECK(steady < 50);
    CHECK(watch(storm) > steady + 20);
}

TEST_CASE("a rider is drawn on its platform, although the two are shown at different ticks") {
    Level level = open_field();
    level.platforms.push_back({box_mesh({3, 0.5F, 3}), {{0, 1, -10}, {0, 41, -10}}, 2});
    level.spawns = {{.position = {0, 3, -10}}, {.position = {0.9F, 3, -10}}};
    TestNetwork network{{.scene = scene_of(level)}};
    Guest& rider = network.add();
    Guest& watcher = network.add({.link = round_trip(200ms)});
    network.run(4s);
    for (int i = 0; i < 20; ++i) {
        network.run(50ms);
        const float top = watcher.client().view().platforms[0].position.y + 0.25F;
        CHECK(std::fabs(seen_by(watcher, rider.id()).position.y - top) < 0.02F);
        CHECK(std::fabs(seen_by(watcher, watcher.id()).position.y - top) < 0.02F);
    }
}

TEST_CASE("a rider that died is drawn at its spawn point when it comes back, and not above it") {
    Level level = open_field();
    level.platforms.push_back({box_mesh({3, 0.5F, 3}), {{0, 1, -10}, {0, 41, -10}}, 2});
    level.spawns = {{.position = {0, 3, -10}}, {.position = {0.9F, 3, -10}}};
    level.volumes.push_back({.kind = VolumeKind::kill});
    add_box(level.volumes[0].mesh, {{-3, 7, -13}, {3, 9, -7}});
    TestNetwork network{{.scene = scene_of(level)}};
    Guest& rider = network.add();
    Guest& watcher = network.add({.link = round_trip(200ms)});
    network.run(2s);
    REQUIRE(network.run_until([&] { return seen_by(watcher, rider.id()).state == State::dead; }));
    REQUIRE(network.run_until([&] { return seen_by(watcher, rider.id()).state != State::dead; }));
    CHECK(seen_by(watcher, rider.id()).position.y < 3.01F);
}

TEST_CASE("in a fight, each player is shown where the server had it at the tick shown") {
    TestNetwork network{{.scene = scene_of(playground_level())}};
    add_crowd(network, 6, {.behavior = bots::Behavior::mixed, .client = {.predict = false}});
    Guest& watcher = network.join({.link = round_trip(100ms), .role = transport::Role::spectator});
    for (int i = 0; i < 4; ++i) {
        CHECK(check_views(network, {&watcher}) == "");
    }
}

TEST_CASE("a predicting client rides a platform at 200 ms round trip with no correction") {
    Level level = open_field();
    level.platforms.push_back({box_mesh({30, 0.5F, 30}), {{0, 1, 0}, {6, 4, 3}}, 2, 20});
    level.spawns = {{.position = {3, 5, 0}}};
    TestNetwork network{{.scene = scene_of(level)}};
    Guest& guest = network.join({.link = round_trip(200ms)});
    network.run(2s);
    int ridden = 0;
    network.on_tick = [&](const server::PlayedTick& tick) {
        ridden += tick.world.players[0].support == 1 ? 1 : 0;
    };
    for (int turn = 0; turn < 20; ++turn) {
        const Command walk = make_command(0, 1, 100.0F * static_cast<float>(turn), 0);
        guest.give(turn % 5 == 0 ? press(Button::jump, walk) : walk);
        network.run(1s);
    }
    CHECK(ridden > 15 * 60);
    CHECK(guest.client().stats().corrections == 0);
}

TEST_CASE("a predicting client pushes a crate at 200 ms round trip with no correction") {
    Level level = open_field();
    level.spawns.resize(1);
    level.props.push_back({.position = {0.1F, 0.5F, -3}, .mass = 5});
    TestNetwork network{{.scene = scene_of(level)}};
    Guest& guest = network.join({.link = round_trip(200ms)});
    guest.give({.forward = 10000});
    network.run(3s);
    CHECK(network.world().props[0].position.z < -3.5F);
    // Drawn where the server last had it, the crate would be inside the player.
    const Vec3 crate = guest.client().view().props[0].position;
    CHECK(length(horizontal(crate - seen_by(guest, guest.id()).position)) > 0.7F);
    guest.give({});
    network.run(4s);
    CHECK(guest.client().stats().corrections == 0);
    CHECK(check_views(network, {&guest}) == "");
}

TEST_CASE("a predicting client pushes a stack, which keeps impulses, with no correction") {
    Level level = open_field();
    level.spawns.resize(1);
    for (const float y : {0.5F, 1.5F, 4.0F}) {
        level.props.push_back({.position = {0.1F, y, -2}, .mass = 3});
    }
    TestNetwork network{{.scene = scene_of(level)}};
    Guest& guest = network.join({.link = round_trip(200ms)});
    int warm_ticks = 0;
    network.on_tick = [&](const server::PlayedTick& tick) {
        warm_ticks += tick.world.props[0].contacts[0] != ContactImpulse{} ? 1 : 0;
    };
    guest.give({.forward = 10000});
    network.run(4s);
    CHECK(network.world().props[0].position.z < -2.5F);
    CHECK(warm_ticks > 60);
    CHECK(guest.client().stats().corrections == 0);
}

TEST_CASE("without prediction the own player is shown as the others are") {
    TestNetwork network;
    Guest& guest = network.join({.link = round_trip(200ms), .client = {.predict = false}});
    network.run(1s);
    guest.give(run_forward);
    network.run(150ms);
    CHECK(!guest.client().predicting());
    CHECK(std::fabs(seen_by(guest, guest.id()).position.z) < 0.01F);
    network.run(1s);
    CHECK(seen_by(guest, guest.id()).position.z < -3);
}

}  // namespace footfall::test

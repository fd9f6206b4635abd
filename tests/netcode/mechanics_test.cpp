// What a game does to players, platforms and weapons, as clients are shown it and predict it.

#include "proto/schema/packets_generated.h"
#include "tests/netcode/common.hpp"

namespace footfall::test {
namespace {

/// A message from a player does what its name says.
Scene game_on(const Level& level, const Tuning& tuning = default_tuning()) {
    return scripted(R"(
        weapon("grenade", { speed = 8, gravity = 15, bounces = 1, fuse = true, lifetime = 3, splash_radius = 2 })
        class("giant", { ["capsule.height"] = 3, ["capsule.radius"] = 0.7, ["move.run_speed"] = 3, ["weapon1.gravity"] = 6 })
        local deeds = {
          grow = function(p) p.class, p.team = "giant", 2 end,
          freeze = function(p) p:freeze(not p.frozen) end,
          arm = function(p) p:give("grenade", 1) end,
          leap = function(p) p:teleport(p.position + vec3(10, 0, 0)) end,
          open = function() level.platform("door"):go_to(2) end,
          close = function() level.platform("door"):go_to(1) end,
        }
        for name in pairs(deeds) do message(name) end
        function on.message(p, name) deeds[name](p) end
    )",
                    make_scene(level, tuning).value());
}

/// One spawn point at the origin, and 8 m ahead of it a door that rises by 3 m in a second.
Level with_door() {
    Level level = open_field();
    level.spawns.resize(1);
    level.platforms.push_back(
        {box_mesh({6, 3, 0.2F}), {{0, 1.5F, -8}, {0, 4.5F, -8}}, 3, 0, "door", true});
    return level;
}

/// Players stand 4 m apart on a ferry that goes sideways at 4 m/s.
Level with_ferry() {
    Level level = open_field();
    level.platforms.push_back({box_mesh({400, 0.5F, 40}), {{-100, 1, 0}, {100, 1, 0}}, 4});
    level.spawns = {{{0, 1.3F, 0}}, {{0, 1.3F, -4}}};
    return level;
}

/// Has the game do something, and waits until the guest knows of it. Returns its corrections.
std::uint64_t ask(TestNetwork& network, Guest& guest, const char* deed) {
    REQUIRE(guest.say(deed, {}));
    network.run(1s);
    REQUIRE(network.script_errors.empty());
    return guest.client().stats().corrections;
}

/// Checks in each frame that the watcher shows the one projectile where the server had it.
void watch_flight(TestNetwork& network, Guest& watcher, Time duration) {
    std::map<std::uint64_t, Projectile> path;
    network.on_tick = [&](const server::PlayedTick& tick) {
        for (const Projectile& shot : tick.world.projectiles) {
            path[tick.world.tick] = shot;
        }
    };
    int frames = 0;
    watcher.on_frame = [&] {
        const client::View& view = watcher.client().view();
        const auto tick = static_cast<std::uint64_t>(view.others_tick);
        if (path.contains(tick - 2) && path.contains(tick + 3) &&
            path[tick - 2].bounces == path[tick + 3].bounces) {
            const auto t = static_cast<float>(view.others_tick - static_cast<double>(tick));
            REQUIRE(view.projectiles.size() == 1);
            CHECK(length(view.projectiles[0].position -
                         lerp(path[tick].position, path[tick + 1].position, t)) < 0.02F);
            ++frames;
        }
    };
    network.run(duration);
    CHECK(frames > 30);
    watcher.on_frame = nullptr;
    network.on_tick = nullptr;
}

}  // namespace

TEST_CASE("a team and a class reach every client, and the owner predicts with the class") {
    TestNetwork network{{.scene = game_on(with_door())}};
    Guest& guest = network.join({.link = round_trip(200ms)});
    Guest& watcher = network.join({.link = storm, .role = transport::Role::spectator});
    const std::uint64_t corrections = ask(network, guest, "grow");
    guest.give(run_forward);
    network.run(4s);
    CHECK(guest.client().stats().corrections == corrections);
    for (Guest* client : {&guest, &watcher}) {
        const Avatar seen = seen_by(*client, guest.id());
        CHECK(seen.team == 2);
        CHECK(seen.player_class == 1);
        CHECK(seen.height == 3);
        CHECK(std::fabs(seen.position.z - (-8 + 0.1F + 0.7F)) < 0.01F);
    }
}

TEST_CASE("a frozen player's client predicts that it stands still") {
    TestNetwork network{{.scene = game_on(with_door())}};
    Guest& guest = network.join({.link = round_trip(200ms)});
    const std::uint64_t corrections = ask(network, guest, "freeze");
    guest.on_frame = [&] { CHECK(length(seen_by(guest, guest.id()).position) < 0.005F); };
    guest.give(press(Button::jump, run_forward));
    network.run(1s);
    CHECK(guest.client().view().own->frozen);
    CHECK(guest.client().stats().corrections == corrections);
}

TEST_CASE("a door that opens ahead of a runner is predicted, and is drawn without a jump") {
    TestNetwork network{{.scene = game_on(with_door())}};
    Guest& guest = network.join({.link = round_trip(200ms)});
    network.run(2s);
    float height = 1.5F;
    guest.on_frame = [&] {
        // The news is about 0.25 s late, so an unsmoothed door would jump by 0.75 m.
        const float now = guest.client().view().platforms[0].position.y;
        CHECK(std::fabs(now - std::exchange(height, now)) < 0.25F);
    };
    guest.give(run_forward);
    network.run(500ms);
    CHECK(ask(network, guest, "open") == 0);
    network.run(1s);
    CHECK(network.player(guest.id()).position.z < -10);
    CHECK(guest.client().stats().corrections == 0);
    CHECK(height == doctest::Approx(4.5));
}

TEST_CASE("a spectator sees a door where the server had it, and one who comes late sees it open") {
    TestNetwork network{{.scene = game_on(with_door())}};
    Guest& guest = network.join();
    Guest& watcher = network.join({.link = round_trip(100ms), .role = transport::Role::spectator});
    network.run(2s);
    std::map<std::uint64_t, float> heights;
    network.on_tick = [&](const server::PlayedTick& tick) {
        heights[tick.world.tick] = pose_of(*network.scene().level, 0, tick.world.platform_orders,
                                           static_cast<double>(tick.world.tick), 60)
                                       .position.y;
    };
    network.run(1s);
    watcher.on_frame = [&] {
        const client::View& view = watcher.client().view();
        const auto tick = static_cast<std::uint64_t>(view.tick);
        const double real =
            std::lerp(heights.at(tick), heights.at(tick + 1), view.tick - std::floor(view.tick));
        CHECK(std::fabs(view.platforms[0].position.y - real) < 0.001);
    };
    for (const char* deed : {"open", "close", "open"}) {
        REQUIRE(guest.say(deed, {}));
        network.run(600ms);
    }
    network.run(1s);
    Guest& latecomer = network.join({.link = storm});
    network.run(1s);
    CHECK(latecomer.client().view().platforms[0].position.y == doctest::Approx(4.5));
}

TEST_CASE(
    "a class's throw and a grenade at rest are shown on their true path, to old clients too") {
    for (const snapshot::Dialect dialect :
         {snapshot::Dialect::extended, snapshot::Dialect::first_release}) {
        TestNetwork network{{.scene = game_on(open_field())}};
        Guest& guest = network.join({.link = round_trip(100ms)});
        Guest& watcher =
            network.join({.role = transport::Role::spectator, .client = {.dialect = dialect}});
        ask(network, guest, "grow");
        for (const bool grenade : {false, true}) {
            CAPTURE(grenade);
            const std::uint64_t corrections =
                grenade ? ask(network, guest, "arm") : guest.client().stats().corrections;
            guest.give(press(Button::weapon1));
            network.run(2s);
            REQUIRE(network.player(guest.id()).weapon == (grenade ? 3 : 1));
            guest.give(press(Button::attack, {.pitch = 1500}));
            watch_flight(network, watcher, 4s);
            CHECK(guest.client().stats().corrections == corrections);
        }
    }
}

TEST_CASE("a teleport is shown as a leap") {
    TestNetwork network{{.scene = game_on(with_door())}};
    Guest& guest = network.join({.link = round_trip(100ms)});
    Guest& watcher = network.join({.role = transport::Role::spectator});
    network.run(1s);
    for (Guest* client : {&guest, &watcher}) {
        client->on_frame = [&guest, client] {
            CHECK(std::fabs(std::remainder(seen_by(*client, guest.id()).position.x, 10)) < 0.01);
        };
    }
    ask(network, guest, "leap");
    CHECK(seen_by(watcher, guest.id()).position.x == doctest::Approx(10));
}

TEST_CASE("on a ferry, a locked-on throw is predicted to hit the rider that it does hit") {
    TestNetwork network{{.scene = scene_of(with_ferry())}};
    Guest& first = network.add({.link = round_trip(200ms), .client = {.sync_events = true}});
    Guest& second = network.add({.link = round_trip(200ms), .client = {.sync_events = true}});
    network.run(4s);
    const bool first_is_behind = network.player(first.id()).position.z > -2;
    Guest& thrower = first_is_behind ? first : second;
    Guest& victim = first_is_behind ? second : first;
    thrower.give(press(Button::lock, press(Button::weapon1)));
    network.run(2s);
    thrower.give(press(Button::attack));
    network.run(2s);
    CHECK(network.player(victim.id()).health == 80);
    const auto impact = [](const auto& events) {
        return std::ranges::find_if(events,
                                    [](const snapshot::TimedEvent& timed) {
                                        return timed.event.type == EventType::projectile_hit;
                                    })
            ->event;
    };
    REQUIRE(count_of(thrower.events, EventType::projectile_hit) == 1);
    CHECK(impact(thrower.events).subject == 0);
    CHECK(length(impact(thrower.events).position - impact(network.events).position) < 0.05F);
}

TEST_CASE("the plain format has teams, classes and platforms' orders") {
    TestNetwork network{{.scene = game_on(with_door())}};
    Guest& guest = network.join();
    ask(network, guest, "grow");
    ask(network, guest, "open");
    Stranger& stranger = network.add_stranger();
    stranger.extension = 1;
    std::optional<wire::PlatformOrder> order;
    std::pair<int, int> team_and_class;
    stranger.on_payload = [&](Bytes payload) {
        const wire::Snapshot* sent = wire::GetServerPacket(payload.data())->snapshot();
        if (sent != nullptr && sent->platform_orders() != nullptr) {
            order = *sent->platform_orders()->Get(0);
            team_and_class = {sent->player_details()->Get(0)->team(),
                              sent->player_details()->Get(0)->player_class()};
        }
    };
    network.run(1s);
    REQUIRE(order);
    CHECK(order->motion() == wire::PlatformMotion::sent);
    CHECK(order->waypoint() == 1);
    CHECK(order->since() == network.world().platform_orders.at(0).since[0]);
    CHECK(team_and_class == std::pair{2, 1});
}

TEST_CASE("a rider who jumps on a ferry is drawn over the same place of its deck") {
    TestNetwork network{{.scene = scene_of(with_ferry())}};
    Guest& rider = network.add();
    Guest& watcher = network.add({.link = round_trip(200ms)});
    network.run(4s);
    const auto along_deck = [&] {
        return seen_by(watcher, rider.id()).position.x -
               watcher.client().view().platforms[0].position.x;
    };
    watcher.on_frame = [&, start = along_deck()] {
        CHECK(std::fabs(along_deck() - start) < 0.02F);
    };
    rider.give(press(Button::jump));
    network.run(2s);
    CHECK(count_of(watcher.events, EventType::jump) == 1);
}

}  // namespace footfall::test

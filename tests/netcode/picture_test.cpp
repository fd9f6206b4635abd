// Following another player, events in step with the picture, and aiming from a camera.

#include <set>

#include "client/core/aim.hpp"
#include "sim/math/angle.hpp"
#include "tests/netcode/common.hpp"

namespace footfall::test {
namespace {

Scene field_with_spawns(std::vector<Spawn> spawns, const Tuning& tuning = default_tuning()) {
    Level level = open_field();
    level.spawns = std::move(spawns);
    return make_scene(level, tuning).value();
}

/// Two guests on the two spawn points: first the one that has the lesser z.
std::array<Guest*, 2> join_pair(TestNetwork& network, const GuestOptions& options) {
    std::array pair{&network.join(options), &network.join(options)};
    network.run(3s);
    std::ranges::sort(pair, {},
                      [&](Guest* guest) { return network.player(guest->id()).position.z; });
    return pair;
}

float gap_between(const TestNetwork& network, const Guest& a, const Guest& b) {
    return length(network.player(a.id()).position - network.player(b.id()).position);
}

/// The events of a guest's last update.
bool hears(Guest& guest, EventType type) {
    return std::ranges::any_of(guest.client().events(), [&](const snapshot::TimedEvent& timed) {
        return timed.event.type == type;
    });
}

/// The frames in which an event of the type comes, and those in which `shows` turns true.
struct Timings {
    Timings(Guest& guest, EventType type, const std::function<bool()>& shows) : watcher{guest} {
        guest.on_frame = [=, this, frame = 0, was = shows()]() mutable {
            ++frame;
            if (hears(watcher, type)) {
                heard.push_back(frame);
            }
            if (!std::exchange(was, shows()) && shows()) {
                shown.push_back(frame);
            }
        };
    }

    Guest& watcher;
    std::vector<int> heard;
    std::vector<int> shown;
};

}  // namespace

TEST_CASE("running close behind another player gives no correction, and an even speed") {
    for (const Time trip : {Time{100ms}, Time{200ms}}) {
        for (const float gap : {1.0F, 1.5F}) {
            for (const float turn_rate : {0.0F, 20.0F}) {
                CAPTURE(trip.count());
                CAPTURE(gap);
                CAPTURE(turn_rate);
                TestNetwork network{{.scene = field_with_spawns({{{0, 0, 60}}, {{0, 0, 60.6F}}})}};
                const auto pair = join_pair(network, {.link = round_trip(trip)});
                Guest& leader = *pair[0];
                Guest& follower = *pair[1];
                // The follower starts once it can have seen the leader run, and the leader then
                // slows down until the gap is right.
                leader.give(run_forward);
                network.run(600ms);
                follower.give(run_forward);
                network.run(1s);
                const float speed = network.scene().tuning.move.run_speed;
                const float share = 1 - (gap_between(network, leader, follower) - gap) / speed / 4;
                leader.give({.forward = static_cast<std::int16_t>(10000 * share),
                             .held = bit(Button::run)});
                network.run(4s);
                leader.give(run_forward);
                network.run(1s);

                Vec3 last = seen_by(follower, follower.id()).position;
                follower.on_frame = [&] {
                    const Vec3 now = seen_by(follower, follower.id()).position;
                    CHECK(length(now - std::exchange(last, now)) * 60 ==
                          doctest::Approx(speed).epsilon(0.03));
                };
                for (int step = 0; step < 80; ++step) {
                    const float yaw = turn_rate * static_cast<float>(step) / 20;
                    leader.give(make_command(0, 1, yaw, 0, bit(Button::run)));
                    follower.give(make_command(0, 1, std::max(0.0F, yaw - turn_rate * gap / speed),
                                               0, bit(Button::run)));
                    network.run(50ms);
                    REQUIRE(std::fabs(gap_between(network, leader, follower) - gap) < 0.1F);
                }
                CHECK(follower.client().stats().corrections == 0);
                CHECK(leader.client().stats().corrections == 0);
            }
        }
    }
}

TEST_CASE("a player who runs up and stops short does not disturb the one who stands") {
    TestNetwork network{{.scene = field_with_spawns({{{0, 0, 0}}, {{0, 0, 20}}})}};
    const auto pair = join_pair(network, {.link = round_trip(300ms)});
    pair[1]->give(run_forward);
    REQUIRE(network.run_until([&] { return seen_by(*pair[1], pair[1]->id()).position.z < 1.3F; }));
    pair[1]->give({});
    network.run(2s);
    CHECK(gap_between(network, *pair[0], *pair[1]) < 0.9F);
    CHECK(pair[0]->client().stats().corrections == 0);
}

TEST_CASE("a player who stands still blocks the prediction") {
    TestNetwork network{{.scene = field_with_spawns({{{0, 0, 0}}, {{0, 0, 5}}})}};
    const auto pair = join_pair(network, {.link = round_trip(200ms)});
    pair[1]->on_frame = [&] {
        CHECK(seen_by(*pair[1], pair[1]->id()).position.z > 2 * 0.28F - 0.01F);
    };
    pair[1]->give(run_forward);
    network.run(2s);
    CHECK(gap_between(network, *pair[0], *pair[1]) < 0.57F);
}

TEST_CASE("with sync_events a landing comes in the frame that shows it, another's or the own") {
    for (const bool own : {false, true}) {
        for (const bool synced : {false, true}) {
            CAPTURE(own);
            TestNetwork network;
            Guest& watcher =
                network.join({.link = round_trip(150ms), .client = {.sync_events = synced}});
            Guest& jumper = own ? watcher : network.join();
            network.run(3s);
            const Timings timings{watcher, EventType::land,
                                  [&] { return seen_by(watcher, jumper.id()).grounded; }};
            for (int jump = 0; jump < 6; ++jump) {
                jumper.give(press(Button::jump));
                network.run(1517ms);
            }
            REQUIRE(timings.shown.size() == 6);
            CHECK((timings.heard == timings.shown) == synced);
        }
    }
}

TEST_CASE("with sync_events a hit comes in the frame that shows the health fall") {
    TestNetwork network{{.scene = field_with_spawns({{{0.25F, 0, -10}}, {{0, 0, 0}}})}};
    const auto pair =
        join_pair(network, {.link = round_trip(100ms), .client = {.sync_events = true}});
    pair[1]->give(press(Button::weapon1));
    network.run(1s);
    const Timings timings{*pair[1], EventType::hit,
                          [&] { return seen_by(*pair[1], pair[0]->id()).health < 100; }};
    pair[1]->give(press(Button::attack));
    network.run(2s);
    REQUIRE(timings.shown.size() == 1);
    CHECK(timings.heard == timings.shown);
}

TEST_CASE("with sync_events each event still comes once, through loss and up to the end") {
    TestNetwork network{{.scene = scene_of(playground_level())}};
    Guest& player = network.join({.behavior = bots::Behavior::mixed,
                                  .link = round_trip(200ms),
                                  .client = {.sync_events = true}});
    Guest& watcher = network.join(
        {.link = storm, .role = transport::Role::spectator, .client = {.sync_events = true}});
    const std::uint64_t first = network.world().tick;
    network.run(30s);
    const std::uint64_t last = network.world().tick;
    network.run(2s);
    const auto kinds = [&](const auto& events) {
        std::multiset<std::pair<std::uint64_t, EventType>> found;
        for (const snapshot::TimedEvent& timed : events) {
            if (timed.tick >= first && timed.tick < last) {
                found.emplace(timed.tick, timed.event.type);
            }
        }
        return found;
    };
    CHECK(kinds(network.events).size() > 20);
    CHECK(kinds(player.events) == kinds(network.events));
    CHECK(check_events(network, watcher, last) == "");
}

TEST_CASE("an event that still waits for its frame is given when the connection ends") {
    TestNetwork network;
    Guest& jumper = network.join();
    Guest& plain = network.join({.role = transport::Role::spectator});
    Guest& synced =
        network.join({.role = transport::Role::spectator, .client = {.sync_events = true}});
    network.run(2s);
    jumper.give(press(Button::jump));
    REQUIRE(network.run_until([&] { return count_of(plain.events, EventType::jump) == 1; }));
    network.run(10ms);
    REQUIRE(count_of(synced.events, EventType::jump) == 0);
    synced.leaving = true;
    network.run(50ms);
    CHECK(count_of(synced.events, EventType::jump) == 1);
}

TEST_CASE("a hitscan that is aimed from over the shoulder hits a runner at 100 ms round trip") {
    Tuning tuning = default_tuning();
    tuning.weapons[0].hitscan = 1;
    tuning.weapons[0].radius = 0.001F;
    tuning.weapons[0].no_stagger = 1;
    tuning.weapons[0].knockback = 0;
    TestNetwork network{{.scene = field_with_spawns({{{-10, 0, -8}}, {{0, 0, 0}}}, tuning)}};
    const auto pair = join_pair(network, {.link = round_trip(100ms)});
    Guest& shooter = *pair[1];
    shooter.give(press(Button::weapon1));
    pair[0]->give({.right = 10000, .held = bit(Button::run)});
    const Solids solids{*network.scene().level, *network.scene().tree, 60};
    int frame = 0;
    shooter.on_frame = [&] {
        const Avatar own = seen_by(shooter, shooter.id());
        const Vec3 camera = own.position + Vec3{1.2F, 2.2F, 3};
        const Vec3 ray = normalized(seen_by(shooter, pair[0]->id()).position + upward(1) - camera);
        const client::Aim aim =
            client::aim_along(network.scene(), solids, shooter.client().view(), own, camera, ray);
        CHECK(aim.player == pair[0]->id());
        const Command look = make_command(0, 0, yaw_of(horizontal(aim.look)), pitch_of(aim.look));
        ++frame;
        shooter.give(frame % 45 == 0 && frame <= 180 ? press(Button::attack, look) : look);
    };
    network.run(4s);
    CHECK(network.player(pair[0]->id()).health == 100 - 4 * 20);
}

}  // namespace footfall::test

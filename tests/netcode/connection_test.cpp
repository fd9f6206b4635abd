#include "tests/netcode/common.hpp"

namespace footfall::test {

TEST_CASE("ticks pass 2^16 and 2^32, and a session is a year old, without a hitch") {
    constexpr std::uint64_t year = 365ULL * 24 * 3600 * 240;
    for (const std::uint64_t first : {(1UL << 16U) - 200, (1UL << 32U) - 200, year}) {
        TestNetwork network{{.scene = scene_of(playground_level()), .first_tick = first}};
        Guest& guest = network.join({.behavior = bots::Behavior::mixed, .link = round_trip(100ms)});
        network.run(8s);
        CHECK(guest.client().stats().corrections == 0);
        CHECK(guest.client().stats().snapshots >= 8 * 30);
        CHECK(network.connection_of(guest).missing_commands == 0);
        CHECK(check_events(network, guest, network.world().tick - 30) == "");
        CHECK(network.finish_and_verify() == "");
    }
}

TEST_CASE("sequence numbers pass 2^16 without a hitch") {
    TestNetwork network{{.scene = scene_of(open_field(), 240), .session = {.snapshot_rate = 240}}};
    Guest& guest = network.add({.link = round_trip(20ms), .client = {.send_rate = 240}});
    guest.frame_time = 4ms;
    network.run(270s);
    REQUIRE(guest.client().stats().snapshots < 65536);
    guest.give(press(Button::jump, run_forward));
    network.run(10s);
    CHECK(guest.client().stats().snapshots > 65536 + 1000);
    CHECK(guest.client().stats().corrections == 0);
    CHECK(network.connection_of(guest).missing_commands == 0);
    CHECK(network.connection_of(guest).loss_down == 0);
    CHECK(network.connection_of(guest).loss_up == 0);
}

TEST_CASE("joining late, mid-fight, gives the same world as everyone else has") {
    Level level = open_field();
    level.props.push_back({.position = {2, 3, 2}});
    TestNetwork network{{.scene = scene_of(level)}};
    std::vector<Guest*> guests =
        add_crowd(network, 6, {.behavior = bots::Behavior::fight, .name = "Åsa"});
    network.run(6s);
    REQUIRE(network.run_until([&] {
        return count_of(network.events, EventType::hit) > 0 && !network.world().projectiles.empty();
    }));
    Guest& late = network.join({.link = round_trip(100ms), .role = transport::Role::spectator});
    guests.push_back(&network.join({.link = storm, .name = "late"}));
    guests.push_back(&late);

    std::map<std::uint64_t, World> worlds;
    network.on_tick = [&](const server::PlayedTick& tick) { worlds[tick.world.tick] = tick.world; };
    network.run(500ms);
    const client::View& view = late.client().view();
    const World& then = worlds.at(static_cast<std::uint64_t>(view.others_tick) / 2 * 2);
    for (std::size_t i = 0; i < 6; ++i) {
        CHECK(length(view.players.at(i).position - then.players[i].position) < 0.3F);
        CHECK(view.players[i].health == then.players[i].health);
        CHECK(view.players[i].state == then.players[i].state);
    }

    for (Guest* guest : guests) {
        guest->bot.reset();
    }
    network.run(8s);
    CHECK(check_views(network, guests) == "");
    for (Guest* guest : guests) {
        CHECK(check_events(network, *guest, network.world().tick - 60) == "");
    }
}

TEST_CASE("a client has its own player back within 2 s") {
    TestNetwork network;
    Guest& guest = network.join({.link = round_trip(150ms)});
    const PlayerId id = guest.id();
    network.run(1s);
    SUBCASE("of a change of address") {
        network.move(guest);
    }
    SUBCASE("of 3 s of silence") {
        guest.use({.loss = 1});
        network.run(3s);
        guest.use(round_trip(150ms));
    }
    SUBCASE("of being frozen for 3 s, and moved") {
        guest.frozen = true;
        network.run(3s);
        network.move(guest);
        guest.frozen = false;
    }
    SUBCASE("of connecting again with a new token") {
        guest.frozen = true;
        network.run(1s);
        network.reconnect(guest);
        guest.frozen = false;
    }
    guest.give(run_forward);
    network.run(2s);
    REQUIRE(guest.id() == id);
    CHECK(network.player(id).state == State::run);
    CHECK(seen_by(guest, id).state == State::run);
    const std::uint64_t corrections = guest.client().stats().corrections;
    guest.give(press(Button::jump));
    network.run(1s);
    CHECK(guest.client().stats().corrections == corrections);
    CHECK(count_of(guest.events, EventType::jump) == 1);
    CHECK(count_of(network.events, EventType::leave) == 0);
}

TEST_CASE("when one client vanishes, the others notice nothing until it times out") {
    TestNetwork network;
    Guest& stayer = network.join({.link = round_trip(50ms)});
    Guest& gone = network.join();
    gone.use({.loss = 1});
    stayer.give({.forward = 10000});
    network.run(12s);
    CHECK(stayer.client().stats().corrections == 0);
    CHECK(stayer.client().stats().loss == 0);
    CHECK(count_of(stayer.events, EventType::leave) == 1);
    CHECK(stayer.client().view().players.size() == 1);
    CHECK(gone.client().explanation().find("timed out") != std::string::npos);
}

TEST_CASE("after a crash, those who return get their characters and the rest leave") {
    TestNetwork network{{.session = {.return_time = 3s}}};
    Guest& absent = network.join();
    Guest& guest = network.join({.name = "back"});
    const PlayerId id = guest.id();
    guest.give(run_forward);
    network.run(1s);
    guest.give({});
    network.run(3s);
    const Vec3 place = network.player(id).position;
    absent.frozen = true;

    network.crash_and_resume();
    Guest& newcomer = network.join();
    network.reconnect(guest);
    network.run(1s);
    CHECK(guest.id() == id);
    CHECK(newcomer.id() == 3);
    CHECK(length(seen_by(guest, id).position - place) < 0.001F);
    CHECK(newcomer.client().name_of(id) == "back");
    CHECK(network.world().players.size() == 3);
    network.run(2500ms);
    CHECK(network.world().players.size() == 2);
    CHECK(network.finish_and_verify() == "");
}

TEST_CASE("a spectator sees the match and has no part in it") {
    TestNetwork network;
    Guest& watcher = network.join({.role = transport::Role::spectator});
    Guest& player = network.join();
    watcher.give(press(Button::jump));
    player.give(press(Button::jump));
    network.run(3s);
    CHECK(watcher.id() == 0);
    CHECK(network.world().players.size() == 1);
    CHECK(count_of(watcher.events, EventType::jump) == 1);
    CHECK(check_views(network, {&watcher}) == "");
}

TEST_CASE("a client that lacks the level and the tuning gets them, with progress") {
    Level level = open_field();
    Random random{7};
    for (int i = 0; i < 4000; ++i) {
        const Vec3 corner{random.between(-90, 90), random.between(5, 9), random.between(-90, 90)};
        add_box(level.mesh, {corner, corner + Vec3{1, 1, 1}});
    }
    Tuning tuning = default_tuning();
    tuning.jump.height = 2.5F;
    TestNetwork network{{.scene = *make_scene(level, tuning, 30)}};
    const auto cache = std::make_shared<client::SceneCache>();
    Guest& first = network.add({.link = storm, .has_level = false, .client = {.scenes = cache}});
    std::vector<std::uint64_t> progress;
    int frames_of_loading = 0;
    first.on_frame = [&] {
        const client::ClientStats stats = first.client().stats();
        progress.push_back(stats.scene_bytes_received);
        const bool has_all = stats.scene_bytes > 0 && progress.back() == stats.scene_bytes;
        frames_of_loading += has_all && first.client().scene() == nullptr ? 1 : 0;
    };
    REQUIRE(network.run_until([&] { return first.playing(); }));

    CHECK(*first.client().scene()->level == level);
    CHECK(first.client().scene()->tuning.jump.height == 2.5F);
    CHECK(first.client().scene()->tick_rate == 30);
    const std::uint64_t size = first.client().stats().scene_bytes;
    CHECK(size > 150'000);
    // A tree takes more than 40 visits to each of these triangles, and no frame makes them all.
    CHECK(frames_of_loading >= 40 * level.mesh.triangles.size() / client::level_work_per_update);
    CHECK(std::ranges::is_sorted(progress));
    CHECK(progress.back() == size);
    CHECK(std::ranges::any_of(progress, [&](auto bytes) { return bytes > 0 && bytes < size / 2; }));

    Guest& second = network.join({.has_level = false, .client = {.scenes = cache}});
    CHECK(second.client().stats().bytes_down < 8000);
    CHECK(second.client().scene()->level == first.client().scene()->level);
}

}  // namespace footfall::test

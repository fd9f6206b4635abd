// A session's scene is replaced while its clients play.

#include "sim/state/game_fields.hpp"
#include "tests/netcode/common.hpp"
#include "tests/network/direct.hpp"

namespace footfall::test {
namespace {

Scene with_run_speed(const Scene& scene, float speed) {
    Tuning tuning = scene.tuning;
    tuning.move.run_speed = speed;
    return retuned(scene, tuning, scene.tick_rate).value();
}

/// The open field with `count` scattered blocks far from the spawn points, which hardly compress.
Level field_with_blocks(std::uint32_t count) {
    Level level = open_field();
    Random random{count};
    for (std::uint32_t i = 0; i < count; ++i) {
        const Vec3 corner{-90 + static_cast<float>(random.below(40'000)) / 1000, 0,
                          static_cast<float>(random.below(90'000)) / 1000};
        add_box(level.mesh, {corner, corner + Vec3{1, 1, 1}});
    }
    return level;
}

bool all_have(const std::vector<Guest*>& guests, std::uint32_t generation) {
    return std::ranges::all_of(
        guests, [&](Guest* guest) { return guest->client().generation() == generation; });
}

}  // namespace

TEST_CASE("a client predicts through a reload, with no jump, no correction and no lost command") {
    TestNetwork network;
    Guest& guest = network.join({.link = round_trip(100ms), .has_level = false});
    guest.give(run_forward);
    network.run(2s);
    const PlayerId id = guest.id();
    const std::uint64_t corrections = guest.client().stats().corrections;
    const std::uint64_t missing = network.connection_of(guest).missing_commands;

    const float stride = network.scene().tuning.move.run_speed / 60;
    Vec3 last = seen_by(guest, id).position;
    guest.on_frame = [&] {
        REQUIRE(guest.playing());
        REQUIRE(guest.client().predicting());
        const Vec3 now = seen_by(guest, id).position;
        CHECK(length(now - std::exchange(last, now)) == doctest::Approx(stride).epsilon(0.02));
    };
    SUBCASE("of the script") {
        network.reload(scripted("state.player { coins = 'int' }", network.scene()));
    }
    SUBCASE("of the level") {
        network.reload(scene_of(field_with_blocks(100)));
    }
    REQUIRE(network.run_until([&] { return guest.client().reloading(); }));
    // The hello, the chunks and the first snapshot each take a round trip at most.
    network.run(300ms);
    CHECK_FALSE(guest.client().reloading());
    network.run(1s);
    CHECK(guest.client().generation() == 1);
    CHECK(guest.id() == id);
    CHECK(guest.client().stats().corrections == corrections);
    CHECK(network.connection_of(guest).missing_commands == missing);
    CHECK(guest.client().stats().bad_payloads == 0);
    CHECK(network.finish_and_verify() == "");
    CHECK(network.recording_count() == 2);
}

TEST_CASE("a client predicts a new speed, and fetches no level that it has") {
    TestNetwork network{{.scene = scene_of(field_with_blocks(2000))}};
    Guest& guest = network.join({.link = round_trip(60ms), .has_level = false});
    const std::uint64_t with_level = guest.client().stats().scene_bytes;
    const std::shared_ptr<const Level> level = guest.client().scene()->level;
    guest.give(run_forward);
    network.reload(with_run_speed(network.scene(), 9));
    network.run(1s);
    CHECK(guest.client().scene()->level == level);
    CHECK(guest.client().stats().scene_bytes < with_level / 10);
    const std::uint64_t corrections = guest.client().stats().corrections;
    network.run(2s);
    CHECK(seen_by(guest, guest.id()).ground_speed == doctest::Approx(9).epsilon(0.01));
    CHECK(guest.client().stats().corrections == corrections);
}

TEST_CASE("a reload keeps fields by name, and reports what it drops") {
    TestNetwork network{{.scene = scripted(R"(
        local m = state.match { old = "int", score = "int" }
        state.player { coins = "int" }
        function on.join(p) m.old, m.score, p.coins = 1, 7, 3 end)")}};
    Guest& guest = network.join();
    network.reload(scripted(R"(
        state.match { added = { "int", default = 5 }, score = "int" }
        state.player { ammo = "int", coins = "int" })"));
    network.run(1s);
    const Declarations& declared = guest.client().scene()->declared();
    const GameState& game = guest.client().view().game;
    CHECK((table_of(declared.match, game.match) ==
           Table{{"added", {std::int64_t{5}}}, {"score", {std::int64_t{7}}}}));
    CHECK((table_of(declared.player, player_row(game, declared, guest.id())) ==
           Table{{"ammo", {std::int64_t{0}}}, {"coins", {std::int64_t{3}}}}));
    REQUIRE(network.warnings.size() == 1);
    CHECK(network.warnings[0] == "the reload could not keep the match's field `old`");
}

TEST_CASE("the events of the ticks in which a client fetches the scene reach it once, in order") {
    const std::string beats = R"(
        local beat = event("beat", { at = "int" })
        function on.tick() beat { at = now() } end)";
    TestNetwork network{{.scene = scripted(beats)}};
    for (const bool sync : {false, true}) {
        Guest& guest = network.join({.link = round_trip(100ms), .client = {.sync_events = sync}});
        network.run(500ms);
        // The event gets another number.
        network.reload(scripted((sync ? "" : "event('other')") + beats));
        network.run(1s);
        std::vector<std::int64_t> ticks;
        for (const Table& fields : guest.event_fields) {
            if (!fields.empty()) {
                ticks.push_back(std::get<std::int64_t>(fields[0].value.data));
            }
        }
        REQUIRE(ticks.size() > 75);
        CHECK((std::ranges::adjacent_find(ticks, [](auto a, auto b) { return b != a + 1; }) ==
               ticks.end()));
    }
}

TEST_CASE("a save that changes nothing is no reload") {
    TestNetwork network;
    Guest& guest = network.join();
    network.reload(scene_of(open_field()));
    network.run(500ms);
    CHECK(guest.client().generation() == 0);
    CHECK(network.recording_count() == 1);
}

TEST_CASE("a client of the first release is disconnected by a reload, and can join again") {
    TestNetwork network;
    Guest& old = network.join({.client = {.dialect = snapshot::Dialect::first_release}});
    Guest& current = network.join();
    network.reload(with_run_speed(network.scene(), 9));
    network.run(1s);
    CHECK(old.client().phase() == client::ClientPhase::ended);
    CHECK(old.client().reason() == transport::Reason::reloaded);
    CHECK(current.playing());
    network.reconnect(old);
    wait_for_all(network, {&old});
    CHECK(old.client().scene()->tuning.move.run_speed == 9);
}

TEST_CASE("a client that is still loading turns to the scene of a reload") {
    TestNetwork network{{.scene = scene_of(field_with_blocks(8000))}};
    Guest& guest = network.add({.link = round_trip(200ms), .has_level = false});
    REQUIRE(network.run_until([&] { return guest.client().stats().scene_bytes_received > 0; }));
    REQUIRE(guest.client().scene() == nullptr);
    network.reload(scene_of(field_with_blocks(3000)));
    wait_for_all(network, {&guest});
    CHECK((*guest.client().scene()->level == *network.scene().level));
    CHECK(guest.client().stats().bad_payloads == 0);
}

TEST_CASE("a crash after a reload resumes the edited game") {
    TestNetwork network;
    Guest& guest = network.join();
    const PlayerId id = guest.id();
    network.reload(scripted("state.match { score = { 'int', default = 4 } }"));
    network.run(1s);
    CHECK(network.crash_and_resume().size() == 1);
    network.reconnect(guest);
    wait_for_all(network, {&guest});
    CHECK(guest.id() == id);
    CHECK(network.world().game.match == std::vector<std::uint32_t>{4});
    CHECK(network.finish_and_verify() == "");
}

TEST_CASE("through many reloads on a bad network, clients stay, messages arrive, files verify") {
    const auto edition = [](std::uint32_t number) {
        Level level = brawl_room();
        level.props.resize(number % 3 == 0 ? 0 : level.props.size());
        level.platforms.resize(number % 4 == 1 ? 0 : level.platforms.size());
        const std::string extra = number % 2 == 0 ? "" : "button 'dash' state.entity('coin') ";
        return scripted(extra + R"(
            message("chat", { n = "int" })
            state.player { chats = "int" }
            function on.message(p) p.chats = p.chats + 1 end)",
                        with_run_speed(scene_of(level), 4 + static_cast<float>(number) / 4));
    };
    for (const std::uint64_t seed : {1U, 2U}) {
        CAPTURE(seed);
        TestNetwork network{{.scene = edition(0), .seed = seed}};
        std::vector<Guest*> guests =
            add_crowd(network, 2, {.behavior = bots::Behavior::mixed, .link = storm});
        guests.push_back(&network.join({.link = storm, .client = {.predict = false}}));
        Guest& spectator = network.join({.link = storm, .role = transport::Role::spectator});
        Random random{seed};
        constexpr std::uint32_t reloads = 10;
        for (std::uint32_t number = 1; number <= reloads; ++number) {
            for (Guest* guest : guests) {
                const Table fields{{"n", {std::int64_t{number}}}};
                REQUIRE(guest->say("chat", fields));
                network.tell(*guest, "news", fields);
            }
            network.reload(edition(number));
            network.run(1ms * random.below(900));
        }
        guests.push_back(&spectator);
        REQUIRE(network.run_until([&] { return all_have(guests, reloads); }));
        network.run(2s);
        for (Guest* guest : guests) {
            REQUIRE(guest->playing());
            CHECK((guest->heard == guest->told));
            CHECK((network.messages[guest->id()] == guest->said));
            CHECK(guest->client().stats().bad_payloads == 0);
            CHECK(check_game(network, *guest) == "");
        }
        CHECK(network.session().stats().bad_payloads == 0);
        CHECK(network.finish_and_verify() == "");
        CHECK(network.recording_count() == reloads + 1);
    }
}

}  // namespace footfall::test

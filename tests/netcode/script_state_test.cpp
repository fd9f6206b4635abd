// A script's fields, entities and events, as clients get them.

#include "proto/schema/packets_generated.h"
#include "sim/state/game_fields.hpp"
#include "tests/netcode/common.hpp"
#include "tests/network/direct.hpp"

namespace footfall::test {
namespace {

/// The fields of each event of this name that a guest has had.
std::vector<Table> events_named(const TestNetwork& network, const Guest& guest,
                                std::string_view name) {
    std::vector<Table> found;
    for (std::size_t i = 0; i < guest.events.size(); ++i) {
        if (name_of(guest.events[i].event.type, network.scene().declared()) == name) {
            found.push_back(guest.event_fields[i]);
        }
    }
    return found;
}

}  // namespace

TEST_CASE("fields of every type and the largest sizes reach a client through a storm") {
    TestNetwork network{{.scene = scripted(R"(
        local match = state.match {
          many = { "int", count = 1024, default = 7 }, lines = { "text", length = 512, count = 8 },
          real = "number", flag = { "bool", default = true }, place = "vec3", who = "player",
          what = "entity", hidden = { "int", visible = "server" },
        }
        state.player { path = { "vec3", count = 170, visible = "owner" } }
        local Thing = state.entity("thing", { label = "text" })
        local big = event("big", { lines = { "text", length = 512, count = 3 } })
        function on.tick()
          if now() > 300 or now() % 7 ~= 0 then return end
          local line = string.rep("é", random(256))
          match.many[random(1024)], match.lines[random(8)] = random(-2000000000, 2000000000), line
          match.real, match.flag, match.hidden = random() * 1e30, not match.flag, now()
          match.place = vec3(random(), -random(), 0)
          if match.what and random(2) == 1 then match.what:remove() end
          match.what = Thing.spawn { label = "n" .. now(), position = vec3(random(900), 0, -1) }
          for p in players.all() do match.who, p.path[random(170)] = p, p.position + match.place end
          big { lines = { line, "", line } }
        end
    )")}};
    // Both at once, since one may take seconds to start under this load, and the events end at 5 s.
    const std::vector guests{&network.add({.link = storm}),
                             &network.add({.link = storm, .client = {.sync_events = true}})};
    wait_for_all(network, guests);
    network.run(6s);
    Guest& late = network.join({.link = storm, .role = transport::Role::spectator});
    network.run(2s);
    REQUIRE(network.script_errors.empty());
    CHECK(entity_count(network.world().game) > 10);
    for (Guest* guest : {guests[0], guests[1], &late}) {
        CHECK(check_game(network, *guest) == "");
        CHECK(guest->client().stats().bad_payloads == 0);
    }
    CHECK(check_events(network, *guests[0], network.world().tick) == "");
    const std::vector<Table> held_back = events_named(network, *guests[1], "big");
    const std::vector<Table> at_once = events_named(network, *guests[0], "big");
    CHECK(held_back.size() > 20);
    CHECK(std::mismatch(held_back.rbegin(), held_back.rend(), at_once.rbegin(), at_once.rend())
              .first == held_back.rend());
    CHECK(events_named(network, *guests[0], "big").size() > 30);
}

TEST_CASE("state that does not change costs nothing, and a change costs only its own item") {
    const auto bytes_a_snapshot = [](const std::string& tick) {
        TestNetwork network{{.scene = scripted(R"(
            local match = state.match { many = { "int", count = 100, default = 1000000 } }
            local Thing = state.entity("thing", { label = { "text", default = "a long label" } })
            function on.start()
              for i = 1, 100 do match.many[i] = 2000000 + i Thing.spawn {} end
            end
            function on.tick() )" + tick + " end")}};
        Guest& guest = network.join({.role = transport::Role::spectator});
        network.run(1s);
        const std::uint64_t before = guest.client().stats().bytes_down;
        network.run(1s);
        return (guest.client().stats().bytes_down - before) / 30;
    };
    TestNetwork unscripted;
    Guest& guest = unscripted.join({.role = transport::Role::spectator});
    unscripted.run(1s);
    const std::uint64_t before = guest.client().stats().bytes_down;
    unscripted.run(1s);
    const std::uint64_t empty = (guest.client().stats().bytes_down - before) / 30;

    CHECK(bytes_a_snapshot("") == empty);
    // A header and a length of 6 bytes, a bit for each item, the value, and the buffer's padding.
    CHECK(bytes_a_snapshot("match.many[5] = now()") <= empty + 6 + 100 / 8 + 3 + 8);
}

TEST_CASE("a player who changes team gains what its new team sees, and loses the rest") {
    TestNetwork network{{.scene = scripted(R"(
        state.player { plan = { "int", visible = "team", default = -1 } }
        local Ward = state.entity("ward", { team = "int" }, { visible = "team" })
        message("switch", { team = "int" })
        function on.start() Ward.spawn { team = 1 } Ward.spawn { team = 2 } end
        function on.join(p, params) p.team, p.plan = params.team, 100 + p.id end
        function on.message(p, _, fields) p.team = fields.team end
    )")}};
    const auto of_team = [](std::int64_t team) {
        return GuestOptions{.link = round_trip(100ms), .params = {{"team", {team}}}};
    };
    Guest& red = network.join(of_team(1));
    Guest& blue = network.join(of_team(2));
    Guest& mover = network.join(of_team(1));
    const auto plan = [&](Guest& viewer, const Guest& of) {
        const GameState& game = viewer.client().view().game;
        return static_cast<int>(player_row(game, network.scene().declared(), of.id())[0]);
    };
    const auto wards = [](Guest& viewer) { return viewer.client().view().game.entities[0].ids; };
    network.run(1s);
    CHECK(std::array{plan(mover, red), plan(mover, blue), plan(red, mover), plan(blue, mover)} ==
          std::array{101, -1, 103, -1});
    CHECK(wards(mover) == std::vector<EntityId>{1});

    REQUIRE(mover.say("switch", {{"team", {std::int64_t{2}}}}));
    network.run(1s);
    CHECK(std::array{plan(mover, red), plan(mover, blue), plan(red, mover), plan(blue, mover)} ==
          std::array{-1, 102, -1, 103});
    CHECK(wards(mover) == std::vector<EntityId>{2});

    REQUIRE(mover.say("switch", {{"team", {std::int64_t{0}}}}));
    network.run(1s);
    CHECK(std::array{plan(mover, mover), plan(mover, blue)} == std::array{103, -1});
    CHECK(wards(mover).empty());
}

TEST_CASE("an event reaches everyone, a team or one player, exactly once") {
    TestNetwork network{{.scene = scripted(R"(
        local said = event("said", { to = "text" })
        message("go")
        function on.join(p) p.team = p.id <= 2 and 1 or 2 end
        function on.message(p)
          said { to = "all" }
          said({ to = "team" }, 1)
          said({ to = "one" }, p)
        end
    )")}};
    const std::array guests{&network.join({.link = storm}), &network.join({.link = storm}),
                            &network.join({.link = storm}),
                            &network.join({.link = storm, .role = transport::Role::spectator})};
    for (int i = 0; i < 20; ++i) {
        REQUIRE(guests[0]->say("go", {}));
        network.run(50ms);
    }
    network.run(5s);
    const auto heard = [&](const Guest* guest) {
        const std::vector<Table> events = events_named(network, *guest, "said");
        const auto count = [&](const char* to) {
            return static_cast<int>(std::ranges::count(events, Table{{"to", {std::string{to}}}}));
        };
        return std::array{count("all"), count("team"), count("one")};
    };
    CHECK(heard(guests[0]) == std::array{20, 20, 20});
    CHECK(heard(guests[1]) == std::array{20, 20, 0});
    CHECK(heard(guests[2]) == std::array{20, 0, 0});
    CHECK(heard(guests[3]) == std::array{20, 0, 0});
}

TEST_CASE("an entity is shown where it was at the others' tick, as it waits, moves and goes") {
    // It waits for 2 s, goes along x at 6 m/s and turns for 2 s, and is removed a second later.
    TestNetwork network{{.scene = scripted(R"(
        local Cart = state.entity("cart")
        function on.start() Cart.spawn {} end
        function on.tick()
          local ticks = math.min(math.max(now() + 1 - 120, 0), 120)
          for cart in Cart.all() do
            cart.position, cart.yaw = vec3(ticks / 10, 1, 0), ticks * 3
            if now() + 1 == 300 then cart:remove() end
          end
        end
    )")}};
    Guest& guest = network.join({.link = round_trip(100ms)});
    guest.frame_time = 7ms;
    int frames_in_motion = 0;
    guest.on_frame = [&] {
        const client::View& view = guest.client().view();
        const Rows& carts = view.game.entities.at(0);
        REQUIRE(carts.size() == (view.others_tick < 300 ? 1 : 0));
        if (carts.size() == 1) {
            const auto ticks = static_cast<float>(std::clamp(view.others_tick - 120, 0.0, 120.0));
            const client::EntityPose pose = client::pose_in(carts[0]);
            CHECK(length(pose.position - Vec3{ticks / 10, 1, 0}) < 0.005F);
            CHECK(std::fabs(std::remainder(pose.yaw - ticks * 3, 360.0F)) < 0.2F);
            frames_in_motion += ticks > 0 && ticks < 120 ? 1 : 0;
        }
    };
    network.run(6s);
    CHECK(frames_in_motion > 2000 / 7 - 10);
}

TEST_CASE("damaged pages never give a client a value that no script could have written") {
    const Scene scene = scripted(R"(
        local match = state.match { real = "number", line = { "text", length = 9 } }
        local Thing = state.entity("thing", { flag = "bool", place = "vec3" })
        local said = event("said", { line = { "text", length = 5 }, real = "number" })
        function on.tick()
          match.real, match.line = random(), "é" .. now()
          for thing in Thing.all() do if random(4) == 1 then thing:remove() end end
          Thing.spawn { flag = true, place = vec3(random(), 1, 2) }
          said { line = "éé", real = random() }
        end
    )");
    const Declarations& declared = scene.declared();
    server::Session session{server::host_scene(scene), 1, {}};
    session.connect(1, {.client_id = 1, .role = transport::Role::spectator});
    client::ClientProtocol client{{}};
    Random random{3};
    Time now{};
    SinkOf sink{[&](auto, Bytes payload) {
        std::vector<std::uint8_t> bytes{payload.begin(), payload.end()};
        const wire::Snapshot* sent = wire::GetServerPacket(payload.data())->snapshot();
        if (sent != nullptr && random.chance(0.5F)) {
            const auto first = static_cast<std::size_t>(sent->packed()->data() - payload.data());
            bytes[first + random.below(sent->packed()->size())] ^=
                static_cast<std::uint8_t>(1 + random.below(255));
        }
        client.receive(bytes, now);
    }};
    bool sound = true;
    for (int tick = 0; tick < 3000; ++tick) {
        if (const Bytes payload = client.update(now); !payload.empty()) {
            session.receive(1, Payload{payload}.bytes(), now);
        }
        session.tick(now += tick_time, sink);
        if (client.match() == nullptr || !client.match()->started()) {
            continue;
        }
        const GameState& game = client.match()->view().game;
        sound = sound && check_row(declared.match, game.match);
        for (std::size_t i = 0; i < game.entities[0].size(); ++i) {
            sound = sound && check_row(declared.kinds[0].layout, game.entities[0][i]);
        }
        const client::EventList& events = client.match()->events();
        for (const auto& [raised_at, event] : events.events()) {
            const Signal* signal = declared_event(event.type, declared);
            sound =
                sound && (signal == nullptr || check_row(signal->layout, events.fields_of(event)));
        }
    }
    CHECK(sound);
    CHECK(client.stats().bad_payloads > 100);
}

TEST_CASE("a bot's world has the script's state, and an NPC has fields as any player has") {
    TestNetwork network{{.scene = scripted(R"(
        local match = state.match { wave = "int" }
        state.player { rank = "int" }
        local Flag = state.entity("flag")
        function on.start()
          match.wave = 3
          Flag.spawn { position = vec3(1, 2, 3) }
          npcs.add { position = vec3(9, 0, 9), rank = 5 }
        end
    )")}};
    Guest& guest = network.join({.behavior = bots::Behavior::idle});
    World seen;
    guest.on_tick = [&](const World& world) { seen = world; };
    network.run(500ms);
    const Declarations& declared = network.scene().declared();
    CHECK(game_table(seen.game, declared) == game_table(network.world().game, declared));
    CHECK(player_row(seen.game, declared, first_npc_id)[0] == 5);
    CHECK(length(seen_by(guest, first_npc_id).position - Vec3{9, 0, 9}) < 0.01F);
    CHECK(seen.game.secret_seed == 0);
}

}  // namespace footfall::test

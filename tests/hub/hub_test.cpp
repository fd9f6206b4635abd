#include "server/hub/hub.hpp"

#include <doctest/doctest.h>

#include "proto/schema/packets_generated.h"
#include "sim/playground/playground.hpp"
#include "sim/tick/simulator.hpp"
#include "tests/transport/wires.hpp"

namespace footfall::test {
namespace {

/// A hub with room for two sessions of two players, which end 5 s after they empty.
class SmallHub : public Wires, server::HubEvents {
public:
    server::Hub hub{{.key = key, .max_players = 2, .max_sessions = 2, .empty_timeout = 5s}, *this};
    std::vector<std::string> ended_sessions;
    bool stalled = false;

    Reason answer_to(std::uint64_t client_id, std::string session, Role role = Role::player) {
        Grant terms = grant(client_id, std::move(session));
        terms.identity.role = role;
        const transport::Client& client = connect(terms).client;
        CHECK(client.connected() == (client.reason() == Reason::none));
        return client.reason();
    }

    std::size_t connections_in(const std::string& session) const {
        return hub.sessions().at(session).room->session().connections().size();
    }

    std::uint64_t drops(Drop drop) const {
        return hub.counts().drops.at(static_cast<std::size_t>(drop));
    }

    server::RoomPlan plan(const std::string& session) override {
        return {.venue = {scene_, server::host_scene(scene_)}, .description = {session}};
    }

private:
    void ended(const std::shared_ptr<server::Room>& room, server::Ending /*why*/) override {
        ended_sessions.push_back(room->name());
    }

    void serve(const Route& route, Bytes datagram) override {
        hub.receive(route, datagram, now, calendar(), from_server);
    }

    void advance(bool upkeep_is_due) override {
        if (upkeep_is_due) {
            hub.update(now, calendar(), from_server);
        }
        for (const auto& [name, session] : hub.sessions()) {
            if (!stalled) {
                session.room->tick(now, from_server);
            }
        }
    }

    Scene scene_ = make_scene(playground_level(), default_tuning(), 100).value();
};

}  // namespace

TEST_CASE("a session starts when a token names it and ends once it has been empty for a while") {
    SmallHub net;
    CHECK(net.hub.idle());
    Caller& first = net.connect(net.grant(1, "red"));
    net.connect(net.grant(2, "blue"));
    CHECK(net.connections_in("red") == 1);
    CHECK(net.connections_in("blue") == 1);

    first.client.disconnect(first.tray);
    net.run(4s);
    CHECK(net.connections_in("red") == 0);
    Caller& second = net.connect(net.grant(3, "red"));
    second.client.disconnect(second.tray);
    net.run(4800ms);
    CHECK(net.ended_sessions.empty());
    net.run(400ms);
    CHECK(net.ended_sessions == std::vector<std::string>{"red"});
    CHECK(net.hub.counts().sessions_started == 2);
}

TEST_CASE("a handshake that is never finished starts no session") {
    SmallHub net;
    Caller& caller = net.call(net.token(net.grant(1)));
    caller.inbox = {};
    net.run(1s);
    CHECK(net.hub.sessions().empty());
}

TEST_CASE("players and spectators and sessions each have their limit") {
    SmallHub net;
    CHECK(net.answer_to(1, "red") == Reason::none);
    CHECK(net.answer_to(2, "red") == Reason::none);
    CHECK(net.answer_to(3, "red") == Reason::session_full);
    CHECK(net.answer_to(3, "blue") == Reason::none);
    CHECK(net.answer_to(4, "green") == Reason::server_full);
    for (std::uint64_t i = 0; i < server::max_spectators; ++i) {
        Grant grant = net.grant(100 + i, "red");
        grant.identity.role = Role::spectator;
        net.call(net.token(grant));
    }
    CHECK(net.answer_to(5, "red", Role::spectator) == Reason::session_full);
    CHECK(net.hub.counts().spectators == server::max_spectators);
    CHECK(net.hub.counts().peak_players == 3);
}

TEST_CASE("a player whose connection is lost can return to a full session") {
    SmallHub net;
    net.connect(net.grant(1, "red")).offline = true;
    net.connect(net.grant(2, "red"));
    net.run(1s);
    SUBCASE("the same one") {
        CHECK(net.answer_to(1, "red") == Reason::none);
        CHECK(net.connections_in("red") == 2);
    }
    SUBCASE("or move to another") {
        CHECK(net.answer_to(1, "blue") == Reason::none);
        CHECK(net.connections_in("red") == 1);
    }
    CHECK(net.hub.counts().players == 2);
}

TEST_CASE("a resumed session keeps its players' places for a time") {
    SmallHub net;
    server::RoomPlan plan = net.plan("red");
    Simulator simulator{plan.venue.scene};
    World world = make_world(plan.venue.scene, 1);
    simulator.step(world, {.joins = {{1}, {2}}, .commands = {{}, {}}});
    plan.resume_from = {world, {{1, 11, "Ada"}, {2, 12, "Bo"}}};
    plan.session.return_time = 8s;
    net.hub.start(std::move(plan), net.now);

    net.run(6s);
    CHECK(net.answer_to(13, "red") == Reason::session_full);
    CHECK(net.answer_to(11, "red") == Reason::none);
    net.run(2s);
    CHECK(net.answer_to(13, "red") == Reason::none);
}

TEST_CASE("a place is kept for the reconnect time, even in a drain, but not after a kick") {
    SmallHub net;
    server::RoomPlan plan = net.plan("red");
    plan.max_players = 1;
    plan.session.reconnect_time = 8s;
    net.hub.start(std::move(plan), net.now);
    Caller& first = net.connect(net.grant(1, "red"));
    first.client.disconnect(first.tray);
    net.run(7s);
    CHECK(net.answer_to(2, "red") == Reason::session_full);
    SUBCASE("the time passes") {
        net.run(1100ms);
        CHECK(net.answer_to(2, "red") == Reason::none);
    }
    SUBCASE("a drain") {
        net.hub.drain();
        CHECK(net.answer_to(2, "red") == Reason::draining);
        CHECK(net.answer_to(1, "red") == Reason::none);
    }
    SUBCASE("a kick") {
        CHECK(net.hub.kick(*net.hub.sessions().at("red").room, 1, net.from_server) ==
              server::Hub::Kick::removed);
        CHECK(net.answer_to(1, "red") == Reason::kicked);
        CHECK(net.answer_to(1, "red", Role::spectator) == Reason::kicked);
        CHECK(net.answer_to(2, "red") == Reason::none);
        CHECK(net.answer_to(1, "blue") == Reason::none);
    }
}

TEST_CASE("a backend's session stands still until a client comes, for up to two minutes") {
    SmallHub net;
    for (const char* name : {"red", "blue"}) {
        server::RoomPlan plan = net.plan(name);
        plan.waits = true;
        net.hub.start(std::move(plan), net.now);
    }
    net.run(119s);
    const std::shared_ptr<server::Room> red = net.hub.sessions().at("red").room;
    CHECK(red->progress().tick == 0);
    const Caller& player = net.connect(net.grant(1, "red"));
    net.run(1200ms);
    CHECK(red->progress().tick >= 120);
    CHECK(net.ended_sessions == std::vector<std::string>{"blue"});
    net.hub.end(*red);
    net.run(200ms);
    CHECK(player.client.reason() == Reason::ended_by_backend);
    CHECK(net.hub.sessions().empty());
}

TEST_CASE("a draining hub admits nobody and shutting down tells everyone") {
    SmallHub net;
    const Caller& player = net.connect(net.grant(1));
    net.hub.drain();
    CHECK(net.answer_to(2, "default") == Reason::draining);
    CHECK(player.client.connected());
    net.hub.shut_down(net.from_server);
    net.run(Wires::step);
    CHECK(player.client.reason() == Reason::shutdown);
    CHECK(net.ended_sessions.size() == 1);
}

TEST_CASE("players who stay to the end are still playing if the room ticks once more") {
    SmallHub net;
    Caller& player = net.connect(net.grant(1, "red"));
    flatbuffers::FlatBufferBuilder hello;
    const auto ready = wire::CreateHello(hello, true, wire::Format::packed);
    wire::ClientPacketBuilder packet{hello};
    packet.add_hello(ready);
    hello.Finish(packet.Finish());
    player.client.send({hello.GetBufferPointer(), hello.GetSize()}, net.now, player.tray);
    net.run(200ms);
    const std::shared_ptr<server::Room> red = net.hub.sessions().at("red").room;
    REQUIRE(red->session().members().size() == 1);
    SUBCASE("the backend ends the session") {
        net.hub.end(*red);
    }
    SUBCASE("the server shuts down") {
        net.hub.shut_down(net.from_server);
    }
    net.run(200ms);
    REQUIRE(!player.client.connected());
    red->tick(net.now, net.from_server);  // As its worker may, before the owner takes it away.
    CHECK(red->take_departures().empty());
    const server::Scoreboard last = red->conclude();
    REQUIRE(last.players.size() == 1);
    CHECK(last.players[0].presence == server::Presence::playing);
}

TEST_CASE("a client that floods is held to its rate and a stalled session's mail is bounded") {
    SmallHub net;
    Caller& flooder = net.connect(net.grant(1));
    net.stalled = true;
    for (std::uint64_t second = 1; second <= 2; ++second) {
        for (std::uint32_t i = 0; i < server::max_payloads_per_second + 10; ++i) {
            flooder.client.send(Datagram(max_payload_bytes), net.now, flooder.tray);
        }
        net.run(1s);
        CHECK(net.drops(Drop::too_fast) == 10 * second);
    }
    const std::uint64_t kept =
        2 * server::max_payloads_per_second - net.drops(Drop::session_behind);
    CHECK(kept * max_payload_bytes <= server::max_mailbox_bytes);
    CHECK(kept * max_payload_bytes > server::max_mailbox_bytes * 9 / 10);
}

}  // namespace footfall::test

#include "tests/netcode/common.hpp"

namespace footfall::test {
namespace {

/// Closes the client as a player would, so that the server hears of it at once.
void quit(TestNetwork& network, Guest& guest) {
    guest.leaving = true;
    REQUIRE(network.run_until([&] { return network.session().connections().empty(); }));
    guest.leaving = false;
}

}  // namespace

TEST_CASE("a dead player who reconnects is still dead, however soon or late") {
    for (const Time away : {0ms, 16ms, 50ms, 1000ms}) {
        CAPTURE(away.count());
        TestNetwork network{{.scene = scripted(R"(
            function on.tick() for p in players.all() do if now() == 60 then p:hurt(1000) end end end
        )"),
                             .session = {.reconnect_time = 2s}}};
        Guest& guest = network.join();
        const PlayerId id = guest.id();
        REQUIRE(network.run_until([&] { return network.world().tick > 60; }));
        quit(network, guest);
        network.run(away);
        network.reconnect(guest);
        REQUIRE(network.run_until([&] { return guest.id() != 0; }));
        CHECK(guest.id() == id);
        CHECK(network.player(id).health == 0);
        CHECK(count_of(network.events, EventType::leave) == 0);
        CHECK(network.finish_and_verify() == "");
    }
}

TEST_CASE("a character whose player stays away stands still, and leaves after the reconnect time") {
    TestNetwork network{{.session = {.reconnect_time = 2s}}};
    Guest& guest = network.join();
    const PlayerId id = guest.id();
    guest.give(run_forward);
    network.run(1s);
    quit(network, guest);
    network.run(1950ms);
    CHECK(length(network.player(id).velocity) == 0);
    CHECK(network.session().scoreboard().players.at(0).presence == server::Presence::away);
    network.run(100ms);
    CHECK(network.world().players.empty());
}

}  // namespace footfall::test

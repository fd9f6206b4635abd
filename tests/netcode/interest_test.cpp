#include <set>

#include "proto/scene/flat.hpp"
#include "proto/schema/packets_generated.h"
#include "tests/netcode/common.hpp"

namespace footfall::test {

TEST_CASE("on a bad connection a client has the players and events meant for it, and no others") {
    std::set<PlayerId> hidden;
    const server::Interest interest{
        .sees = [&](const Player*, const Player& other) { return !hidden.contains(other.id); },
        .hears = [](const Player*, const Event& event) { return event.type != EventType::land; }};
    TestNetwork network{{.session = {.interest = interest}}};
    std::map<PlayerId, std::vector<Vec3>> paths;
    network.on_tick = [&](const server::PlayedTick& tick) {
        for (const Player& player : tick.world.players) {
            paths[player.id].push_back(player.position);
        }
    };
    Guest& guest = network.join({.behavior = bots::Behavior::idle, .link = storm});
    add_crowd(network, 8,
              {.behavior = bots::Behavior::mixed, .name = "bot", .client = {.predict = false}});

    // A difference from another player's baseline would put a player where it never was.
    std::set<PlayerId> seen;
    int misplaced = 0;
    guest.on_tick = [&](const World& world) {
        seen.clear();
        for (const Player& other : world.players) {
            seen.insert(other.id);
            const auto near = [&](Vec3 place) { return length(place - other.position) < 0.01F; };
            const std::vector<Vec3>& path = paths[other.id];
            misplaced += other.id != guest.id() && std::none_of(path.rbegin(), path.rend(), near);
        }
    };
    Random random{1};
    for (int round = 1; round <= 60; ++round) {
        std::set<PlayerId> expected{guest.id()};
        hidden.clear();
        for (PlayerId id = 1; id <= 9; ++id) {
            (random.chance(0.5F) ? hidden : expected).insert(id);
        }
        network.run(round % 10 == 0 ? 1s : 70ms);
        if (round % 10 == 0) {
            CHECK(seen == expected);
            for (const PlayerId id : expected) {
                CHECK(guest.client().name_of(id) == (id == guest.id() ? "" : "bot"));
            }
        }
    }
    CHECK(misplaced == 0);
    CHECK(guest.client().stats().bad_payloads == 0);
    REQUIRE(count_of(network.events, EventType::land) > 0);
    std::erase_if(network.events,
                  [](const auto& timed) { return timed.event.type == EventType::land; });
    CHECK(check_events(network, guest, network.world().tick - 120) == "");
}

TEST_CASE("a plain client is told who has left its view, until it has heard") {
    PlayerId hidden = 0;
    TestNetwork network{{.session = {.interest = {.sees = [&](const Player*, const Player& other) {
                                         return other.id != hidden;
                                     }}}}};
    const PlayerId first = network.join().id();
    const PlayerId second = network.join().id();
    hidden = second;
    Stranger& reader = network.add_stranger();
    reader.extension = 1;
    std::set<PlayerId> seen;
    int notices = 0;
    reader.on_payload = [&](Bytes payload) {
        if (const wire::Snapshot* sent = wire::GetServerPacket(payload.data())->snapshot()) {
            for (const wire::Player& player : flat::copied<wire::Player>(sent->players())) {
                seen.insert(player.id());
            }
            for (const PlayerId id : flat::copied<PlayerId>(sent->left_view())) {
                seen.erase(id);
                ++notices;
            }
        }
    };
    network.run(1s);
    CHECK(seen == std::set{first, reader.player});
    CHECK(notices == 0);

    // One comes as the other goes, and the first snapshots that say so are lost.
    hidden = first;
    reader.down.loss = 1;
    network.run(200ms);
    reader.down.loss = 0;
    network.run(1s);
    CHECK(seen == std::set{second, reader.player});
    CHECK(notices <= 2);
}

}  // namespace footfall::test

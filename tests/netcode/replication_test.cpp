#include <set>

#include "proto/scene/flat.hpp"
#include "proto/schema/packets_generated.h"
#include "sim/math/angle.hpp"
#include "tests/netcode/common.hpp"

namespace footfall::test {
namespace {

Level field_of_rows() {
    Level level = open_field();
    level.spawns.clear();
    for (int i = 0; i < 256; ++i) {
        const auto [row, column] = std::div(i, 16);
        level.spawns.push_back({.position = {static_cast<float>(column) * 5 - 40, 0,
                                             static_cast<float>(row) * 5 - 40}});
    }
    return level;
}

/// Players that walk in circles, and cost the test no client library.
void add_circlers(TestNetwork& network, int count) {
    for (int i = 0; i < count; ++i) {
        Stranger& circler = network.add_stranger();
        circler.frame_time = 100ms;
        circler.on_packet = [&circler](PlainPacket& packet) {
            circler.down.loss = 1;
            packet.first_tick = circler.tick += 6;
            packet.commands = {make_command(0, 1, static_cast<float>(circler.tick % 90) * 4, 0)};
            return true;
        };
    }
}

Vec3 metres(const wire::Point& point) {
    return Vec3{static_cast<float>(point.x()), static_cast<float>(point.y()),
                static_cast<float>(point.z())} /
           1000;
}

Vec3 metres(const wire::Foot& foot) {
    return metres(wire::Point{foot.x(), foot.y(), foot.z()});
}

void check_plain_player(const wire::Player& sent, const Player& real) {
    const Vec3 position = metres(sent.position());
    CHECK(length(position - real.position) < 0.001F);
    CHECK(length(metres(sent.velocity()) - real.velocity) < 0.001F);
    CHECK(length(position + metres(sent.left_foot()) - real.ik.left.target) < 0.002F);
    CHECK(length(position + metres(sent.right_foot()) - real.ik.right.target) < 0.002F);
    CHECK(std::fabs(wrapped(sent.yaw() / 100.0F - real.yaw)) < 0.01F);
    CHECK(std::fabs(sent.left_foot().pitch() / 100.0F - real.ik.left.pitch) < 0.01F);
    CHECK(wire::EnumNameState(sent.state()) == name_of(real.state));
    CHECK(sent.health() == std::lround(real.health * 100));
    CHECK(sent.weapon() == real.weapon);
    CHECK(sent.grounded() == real.grounded);
}

}  // namespace

TEST_CASE("a short budget is kept, near players go first, and none starves") {
    TestNetwork network{{.scene = scene_of(field_of_rows())}};
    Guest& guest = network.join({.behavior = bots::Behavior::idle, .client = {.down_kbit_s = 100}});
    add_circlers(network, 80);
    network.run(3s);

    std::map<PlayerId, std::uint32_t> last_ticks;
    std::map<PlayerId, int> updates;
    guest.on_tick = [&](const World& seen) {
        for (const Player& other : seen.players) {
            const std::uint32_t before = std::exchange(last_ticks[other.id], other.state_ticks);
            updates[other.id] += before != other.state_ticks ? 1 : 0;
        }
    };
    const std::uint64_t bytes = guest.client().stats().bytes_down;
    network.run(3s);
    const double kbit_s = static_cast<double>(guest.client().stats().bytes_down - bytes) * 8 / 3000;
    CHECK(kbit_s <= 100);
    CHECK(kbit_s > 80);

    std::multimap<float, int> by_distance;
    for (const Player& other : std::span{network.world().players}.subspan(1)) {
        by_distance.emplace(length(other.position - network.player(guest.id()).position),
                            updates[other.id]);
        CHECK(updates[other.id] >= 6);
    }
    CHECK(by_distance.size() == 80);
    CHECK(by_distance.begin()->second > 2 * by_distance.rbegin()->second);
}

TEST_CASE("256 players fit in datagrams of 1,232 bytes, and every one is seen") {
    TestNetwork network{{.scene = scene_of(field_of_rows())}};
    add_circlers(network, 255);
    network.run(600ms);
    Guest& guest = network.join({.name = std::string(64, 'x')});
    network.run(400ms);
    CHECK(guest.client().view().players.size() == 256);
    CHECK(network.largest_datagram() <= 1232);
    CHECK(network.largest_datagram() > 1150);
}

TEST_CASE("a sleeping prop costs no bandwidth") {
    const auto bytes_with = [](int props) {
        Level level = open_field();
        for (int i = 0; i < props; ++i) {
            level.props.push_back({.position = {static_cast<float>(i) * 2 - 20, 0.6F, -4}});
        }
        TestNetwork network{{.scene = scene_of(level)}};
        Guest& guest = network.join();
        network.run(4s);
        REQUIRE(std::ranges::all_of(network.world().props, &Prop::asleep));
        CHECK(check_views(network, {&guest}) == "");
        const std::uint64_t before = guest.client().stats().bytes_down;
        network.run(1s);
        return guest.client().stats().bytes_down - before;
    };
    CHECK(bytes_with(20) == bytes_with(0));
}

TEST_CASE("a client whose baseline is too old is sent a full state") {
    TestNetwork network;
    Guest& runner = network.join();
    Guest& watcher = network.join();
    runner.give(run_forward);
    network.run(1s);
    // Nothing is acknowledged for far longer than either end keeps a baseline.
    watcher.up.loss = 1;
    network.run(3s);
    runner.give({});
    network.run(3s);
    CHECK(check_views(network, {&watcher}) == "");
}

TEST_CASE("plain snapshots give any FlatBuffers reader the whole world") {
    TestNetwork network{{.scene = scene_of(playground_level())}};
    add_crowd(network, 20,
              {.behavior = bots::Behavior::mixed, .name = "bot", .client = {.predict = false}});
    std::map<std::uint64_t, World> worlds;
    network.on_tick = [&](const server::PlayedTick& tick) { worlds[tick.world.tick] = tick.world; };

    std::map<std::uint64_t, std::size_t> entities;  // By tick.
    std::set<std::uint32_t> props;
    std::set<PlayerId> named;
    std::vector<wire::Event> events;
    Stranger& reader = network.add_stranger();
    reader.on_payload = [&](Bytes payload) {
        const auto* packet = flat::verified_root<wire::ServerPacket>(payload, 64);
        REQUIRE(packet != nullptr);
        const wire::Snapshot* sent = packet->snapshot();
        if (sent == nullptr) {
            return;
        }
        const World& world = worlds.at(sent->tick());
        for (const wire::Player& player : flat::copied<wire::Player>(sent->players())) {
            check_plain_player(player, *find_player(world, player.id()));
        }
        entities[sent->tick()] +=
            flat::size_of(sent->players()) + flat::size_of(sent->projectiles());
        for (const wire::Prop& prop : flat::copied<wire::Prop>(sent->props())) {
            CHECK(length(metres(prop.position()) - world.props[prop.id() - 1].position) < 0.001F);
            props.insert(prop.id());
        }
        for (flatbuffers::uoffset_t i = 0; i < flat::size_of(sent->names()); ++i) {
            CHECK(sent->names()->Get(i)->name()->str() == "bot");
            named.insert(sent->names()->Get(i)->player());
        }
        for (const wire::Event& event : flat::copied<wire::Event>(sent->events())) {
            events.push_back(event);
        }
    };
    network.run(3s);

    CHECK(entities.size() > 80);
    for (const auto& [tick, count] : entities) {
        CHECK(count == worlds[tick].players.size() + worlds[tick].projectiles.size());
    }
    CHECK(props.size() == network.world().props.size());
    CHECK(named.size() == 20);
    REQUIRE(events.size() > 5);
    auto raised =
        std::ranges::lower_bound(network.events, events[0].tick(), {}, &snapshot::TimedEvent::tick);
    for (const wire::Event& event : events) {
        CHECK(wire::EnumNameEventType(event.type()) ==
              event_names[static_cast<int>(raised->event.type)]);
        CHECK(event.player() == raised++->event.player);
    }
    CHECK(network.largest_datagram() <= 1232);
}

TEST_CASE("a payload that fails to verify is counted and dropped") {
    TestNetwork network;
    Stranger& client = network.add_stranger();
    REQUIRE(network.run_until([&] { return client.player != 0; }));
    int sent = 0;
    client.on_bytes = [&](std::vector<std::uint8_t>& bytes) {
        if (sent < 5) {
            bytes.assign(++sent * 3, 0xFF);
        }
    };
    network.run(1s);
    CHECK(network.session().stats().bad_payloads == 5);
    CHECK(network.connection_of(client).bad_payloads == 5);
    CHECK(client.connected());
}

}  // namespace footfall::test

// A client and a session with no transport between them, so that a test can alter their payloads.

#include "proto/scene/flat.hpp"
#include "proto/schema/packets_generated.h"
#include "tests/netcode/common.hpp"
#include "tests/network/direct.hpp"

namespace footfall::test {
namespace {

struct Pair {
    server::Session session;
    client::ClientProtocol client;
    Time now{};
    /// May change a payload on its way to the client.
    std::function<void(std::vector<std::uint8_t>&, const wire::ServerPacket&)> alter;

    explicit Pair(const Scene& scene = scene_of(brawl_room()), client::ClientOptions options = {})
        : session{server::host_scene(scene), 1, {.generation = 7}}, client{std::move(options)} {
        session.connect(1, {.client_id = 1});
    }

    void run(int ticks) {
        SinkOf sink{[&](auto, Bytes payload) {
            std::vector<std::uint8_t> bytes{payload.begin(), payload.end()};
            if (alter) {
                alter(bytes, *wire::GetServerPacket(bytes.data()));
            }
            client.receive(bytes, now);
        }};
        for (; ticks > 0; --ticks) {
            if (const Bytes payload = client.update(now); !payload.empty()) {
                session.receive(1, Payload{payload}.bytes(), now);
            }
            session.tick(now += tick_time, sink);
        }
    }

    /// Flips bits of one field of each welcome.
    void alter_welcome(flatbuffers::voffset_t field, std::uint8_t bits, std::size_t byte = 0) {
        alter = [=](std::vector<std::uint8_t>& bytes, const wire::ServerPacket& packet) {
            if (const auto* table = reinterpret_cast<const flatbuffers::Table*>(packet.welcome())) {
                bytes[table->GetAddressOf(field) - bytes.data() + byte] ^= bits;
            }
        };
    }
};

}  // namespace

TEST_CASE("a different fingerprint turns prediction off, and says why") {
    Pair pair;
    pair.alter_welcome(wire::Welcome::VT_FINGERPRINT, 1);
    pair.client.set_input({.forward = 10000});
    pair.run(60);
    CHECK(!pair.client.predicts());
    CHECK(pair.client.warning().find("different fingerprints") != std::string::npos);
    CHECK(pair.client.match()->view().players.at(0).state == State::walk);
}

TEST_CASE("a scene that is not what the server promised is refused, with the cause") {
    Pair pair;
    std::string cause;
    SUBCASE("the level's hash") {
        pair.alter_welcome(wire::Welcome::VT_LEVEL_HASH, 1);
        cause = "level cannot be used: it does not have the hash";
    }
    SUBCASE("the tuning's hash") {
        pair.alter_welcome(wire::Welcome::VT_TUNING_HASH, 1);
        cause = "tuning cannot be used: it does not have the hash";
    }
    SUBCASE("the level's size") {
        pair.alter_welcome(wire::Welcome::VT_LEVEL_BYTES, 0x80, 3);
        cause = "larger than this client takes";
    }
    SUBCASE("the tick rate") {
        pair.alter_welcome(wire::Welcome::VT_TICK_RATE, 60);
        cause = "0 ticks a second";
    }
    pair.run(30);
    CHECK(pair.client.failure().find(cause) != std::string::npos);
    CHECK(pair.session.world().players.empty());
}

TEST_CASE("a client downloads the script, whether or not it has the level") {
    Random random{1};
    // Random letters hardly compress, so it takes several chunks.
    std::string lua(9000, ' ');
    std::ranges::generate(lua, [&] { return static_cast<char>('a' + random.below(26)); });
    const Scene scene = scripted("button 'dash' -- " + lua, scene_of(brawl_room()));
    const auto scenes = std::make_shared<client::SceneCache>();
    for (int visit = 0; visit < 2; ++visit) {
        Pair pair{scene, {.scenes = scenes}};
        pair.run(30);
        REQUIRE(pair.session.world().players.size() == 1);
        CHECK(pair.client.match()->scene().script->files == scene.script->files);
        CHECK(pair.client.predicts());
    }
    Pair unscripted{scene_of(brawl_room()), {.scenes = scenes}};
    unscripted.run(30);
    CHECK(unscripted.client.match()->scene().script == nullptr);

    Pair pair{scene};
    pair.alter_welcome(wire::Welcome::VT_SCRIPT_HASH, 1);
    pair.run(30);
    CHECK(pair.client.failure().find("script cannot be used") != std::string::npos);
}

TEST_CASE("a client reads no snapshot of another generation of the scene") {
    Pair pair;
    pair.alter = [](std::vector<std::uint8_t>& bytes, const wire::ServerPacket& packet) {
        if (const auto* table = reinterpret_cast<const flatbuffers::Table*>(packet.snapshot())) {
            bytes[table->GetAddressOf(wire::Snapshot::VT_GENERATION) - bytes.data()] ^= 1U;
        }
    };
    pair.run(30);
    CHECK(pair.session.stats().snapshots > 0);
    CHECK(pair.client.stats().snapshots == 0);
    CHECK(pair.client.stats().bad_payloads == 0);
}

TEST_CASE("a client counts a payload that it cannot read, and goes on") {
    Pair pair;
    pair.run(30);
    pair.alter = [](std::vector<std::uint8_t>& bytes, const auto&) { bytes.resize(40); };
    pair.run(6);
    pair.alter = nullptr;
    pair.client.set_input({.forward = 10000});
    pair.run(30);
    CHECK(pair.client.stats().bad_payloads == 3);
    CHECK(pair.client.stats().corrections == 0);
    CHECK(pair.session.world().players.at(0).state == State::walk);
}

TEST_CASE("a client that never acknowledges events is let go before they fill the memory") {
    Level level = open_field();
    level.spawns.resize(1);
    // A player that stands in these enters them all as it joins.
    level.volumes.resize(4000, {.name = "pad", .mesh = box_mesh({1, 1, 1})});
    server::Session session{server::host_scene(scene_of(level)), 1, {}};
    const Payload hello{encode({.hello = true}, 1)};
    session.connect(1, {.client_id = 1, .role = transport::Role::spectator});
    session.receive(1, hello.bytes(), {});
    SinkOf sink;
    std::size_t events = 0;
    for (std::uint64_t id = 2; id < 40 && sink.closed == transport::Reason::none; ++id) {
        session.connect(id, {.client_id = id});
        session.receive(id, hello.bytes(), {});
        session.tick({}, sink);
        events += session.world().events.size();
        session.disconnect(id);
    }
    CHECK(sink.closed == transport::Reason::timed_out);
    CHECK(events > 65536);
}

}  // namespace footfall::test

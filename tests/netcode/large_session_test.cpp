#include <set>
#include <thread>

#include "proto/scene/flat.hpp"
#include "proto/schema/packets_generated.h"
#include "tests/netcode/common.hpp"
#include "tests/network/direct.hpp"

namespace footfall::test {
namespace {

constexpr float reach = 25;

/// Keeps what each connection is sent in a tick. Its lanes are real threads.
class Pigeonholes final : public server::PayloadSink {
public:
    Pigeonholes(std::size_t clients, std::size_t lanes) : sent(clients + 1), lanes_{lanes} {}

    void send(transport::ConnectionId id, Bytes payload) override {
        append_payload(sent[id], payload);
    }
    void close(transport::ConnectionId /*id*/, transport::Reason /*reason*/) override {}

    std::size_t lanes() const override { return lanes_; }

    /// Each lane has a step of its own before any takes a second.
    void share(std::size_t lanes, const Step& step) override {
        most_lanes = std::max(most_lanes, lanes);
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            step(lane, *this);
        }
        std::vector<std::jthread> threads;
        threads.reserve(lanes);
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            threads.emplace_back([&, lane] {
                while (step(lane, *this)) {
                }
            });
        }
    }

    std::vector<std::vector<std::uint8_t>> sent;
    std::size_t most_lanes = 0;

private:
    std::size_t lanes_;
};

/// A session with a spawn point for each client, scattered over a field 400 m square.
struct Throng {
    static Scene field(std::size_t clients) {
        Level level;
        add_quad(level.mesh, {-210, 0, -210}, {-210, 0, 210}, {210, 0, 210}, {210, 0, -210});
        Random random{1};
        while (level.spawns.size() < clients) {
            level.spawns.push_back(
                {.position = {random.between(-200, 200), 0, random.between(-200, 200)}});
        }
        return scene_of(level);
    }

    Throng(std::size_t clients, std::size_t lanes, wire::Format format)
        : session{server::host_scene(field(clients)), 1, {.interest = {reach}}},
          out{clients, lanes} {
        for (std::uint64_t id = 1; id <= clients; ++id) {
            session.connect(id, {.client_id = id, .name = "bot"});
            give(id, {.hello = true, .format = static_cast<std::uint8_t>(format), .extension = 1});
        }
    }

    void give(std::uint64_t id, const PlainPacket& packet) {
        session.receive(id, Payload{encode(packet, ++sequence)}.bytes(), now);
    }

    void play_to_next_snapshot() {
        std::ranges::fill(out.sent, std::vector<std::uint8_t>{});
        session.tick(now += tick_time, out);
        session.tick(now += tick_time, out);
    }

    /// Each client acknowledges its last datagram, and runs and jumps in a direction of its own.
    void answer() {
        for (std::uint64_t id = 1; id < out.sent.size(); ++id) {
            const Payload last = split_payloads(out.sent[id]).back();
            const wire::Snapshot& sent = *wire::GetServerPacket(last.bytes().data())->snapshot();
            Command command = press(Button::jump, run_forward);
            command.yaw = static_cast<std::int16_t>(id * 7919 % 36000 - 18000);
            give(id, {.ack = sent.sequence(),
                      .ack_bits = id % 5 == sent.tick() % 5 ? 0U : 1U,
                      .first_tick = sent.tick(),
                      .commands = {command},
                      .extension = 1});
        }
    }

    server::Session session;
    Pigeonholes out;
    Time now{};
    std::uint32_t sequence = 0;
};

}  // namespace

TEST_CASE("each of 2,048 clients is sent exactly the players within its view distance") {
    Throng throng{2048, 4, wire::Format::plain};
    throng.play_to_next_snapshot();
    const std::vector<Player>& players = throng.session.world().players;
    REQUIRE(players.size() == 2048);
    std::size_t wrong = 0;
    std::size_t sightings = 0;
    for (const Player& own : players) {
        std::set<PlayerId> seen;
        for (const Payload& payload : split_payloads(throng.out.sent[own.id])) {
            if (const wire::Snapshot* sent =
                    wire::GetServerPacket(payload.bytes().data())->snapshot()) {
                for (const wire::Player& player : flat::copied<wire::Player>(sent->players())) {
                    seen.insert(player.id());
                }
            }
        }
        std::set<PlayerId> near;
        for (const Player& other : players) {
            if (length_squared(other.position - own.position) <= reach * reach) {
                near.insert(other.id);
            }
        }
        wrong += seen != near ? 1 : 0;
        sightings += near.size();
    }
    CHECK(wrong == 0);
    CHECK(sightings > 20 * players.size());
}

TEST_CASE("snapshots that are packed on four threads are those that one thread packs") {
    Throng alone{256, 1, wire::Format::packed};
    Throng shared{256, 8, wire::Format::packed};
    for (int snapshot = 0; snapshot < 20; ++snapshot) {
        for (Throng* throng : {&alone, &shared}) {
            throng->play_to_next_snapshot();
        }
        REQUIRE(alone.out.sent == shared.out.sent);
        alone.answer();
        shared.answer();
    }
    CHECK(alone.out.most_lanes == 1);
    CHECK(shared.out.most_lanes == 4);
    CHECK(alone.session.stats().packed_player_bits == shared.session.stats().packed_player_bits);
}

}  // namespace footfall::test

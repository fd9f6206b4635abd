#include <condition_variable>
#include <set>

#include <doctest/doctest.h>

#include "proto/schema/packets_generated.h"
#include "server/host/workers.hpp"
#include "tests/host/loopback.hpp"

namespace footfall::test {
namespace {

/// The threads that have packed a snapshot. The first waits for a second to come.
struct Packers {
    void arrive() {
        std::unique_lock lock{mutex};
        threads.insert(std::this_thread::get_id());
        arrived.notify_all();
        arrived.wait_for(lock, 60s, [&] { return threads.size() > 1; });
    }

    std::mutex mutex;
    std::condition_variable arrived;
    std::set<std::thread::id> threads;
};

struct Onlooker final : server::RelevanceTest, server::RelevanceRule {
    explicit Onlooker(Packers& noted) : packers{noted} {}

    void prepare(const Scene& /*scene*/, const World& /*world*/) override {}
    std::unique_ptr<RelevanceTest> make_test() const override {
        return std::make_unique<Onlooker>(packers);
    }

    void begin(const server::Viewer& /*viewer*/) override { packers.arrive(); }
    bool shows(const Player& /*player*/, server::Sighting /*seen*/) override { return false; }
    bool shows(const Projectile& /*projectile*/, server::Sighting /*seen*/) override {
        return false;
    }
    bool shows(const server::EntitySummary& /*entity*/, server::Sighting /*seen*/) override {
        return false;
    }
    bool shows(const server::EventSummary& /*event*/) override { return false; }

    Packers& packers;
};

}  // namespace

TEST_CASE("an idle worker helps to pack a large session's snapshots") {
    Packers packers;
    const Scene scene = make_scene(playground_level(), default_tuning()).value();
    const auto room = std::make_shared<server::Room>(
        server::RoomPlan{.venue = {scene, server::host_scene(scene)},
                         .session = {.interest = {.make_rule = [&](const Scene& /*scene*/) {
                                         return std::make_unique<Onlooker>(packers);
                                     }}}});
    flatbuffers::FlatBufferBuilder hello;
    hello.Finish(wire::CreateClientPacket(hello, 1, 0, 0, 0, 0, 0, 0, 0,
                                          wire::CreateHello(hello, true, wire::Format::packed)));
    constexpr std::uint32_t clients = 128;
    for (std::uint32_t id = 1; id <= clients; ++id) {
        room->post(server::Room::Joined{id, {.client_id = id}, {{}, {}, id, clients}, 0});
        room->post(id, {hello.GetBufferPointer(), hello.GetSize()}, {});
    }

    // There is no socket, so all that is sent is counted as lost.
    server::WorkerPool pool{2, {}};
    pool.add(room);
    client::UdpSocket idle = client::UdpSocket::open().value();
    while (room->progress().stats.snapshots < 3 * clients) {
        idle.wait(2ms);
    }
    pool.stop();
    CHECK(packers.threads.size() == 2);
    server::HostStatus status;
    pool.add_figures_to(status);
    // Each payload follows a keep-alive, since no client has been heard.
    CHECK(status.sent.lost >= 2 * (room->progress().stats.snapshots + clients));
}

}  // namespace footfall::test

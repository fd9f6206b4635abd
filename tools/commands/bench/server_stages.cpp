#include "tools/commands/bench/server_stages.hpp"

#include "client/core/client.hpp"
#include "client/socket/udp_socket.hpp"
#include "server/host/port.hpp"
#include "tools/bots/behavior/bot.hpp"

namespace footfall::bench {
namespace {

using std::chrono::nanoseconds;
using transport::Time;

constexpr std::size_t joining_ticks = 180;

nanoseconds stopwatch() {
    return std::chrono::steady_clock::now().time_since_epoch();
}

void add_time(nanoseconds& total, auto work) {
    const nanoseconds start = stopwatch();
    work();
    total += stopwatch() - start;
}

/// A real server writes on another thread, which is no part of the tick.
struct Discard final : recording::Sink {
    void write(std::span<const std::uint8_t> /*chunk*/, bool /*is_keyframe*/) override {}
};

/// The server's own hub, room and batched socket calls, driven by the caller's clock.
class TimedServer final : server::HubEvents, transport::DatagramSink {
public:
    TimedServer(const Scene& scene, const server::BoundSocket& socket)
        : venue_{scene, server::host_scene(scene)},
          hub_{{.public_addresses = {socket.address}, .max_players = stage_players}, *this},
          inbox_{socket},
          outbox_{socket} {}

    void tick(Time now) {
        add_time(arriving_, [&] {
            while (const std::size_t count = inbox_.fill()) {
                for (std::size_t i = 0; i < count; ++i) {
                    hub_.receive(inbox_.route(i), inbox_.bytes(i), now, 0, outbox_);
                }
            }
        });
        for (const auto& [name, session] : hub_.sessions()) {
            session.room->tick(now, *this);
            progress_ = session.room->progress();
        }
        add_time(flushing_, [&] { outbox_.flush(); });
    }

    std::uint32_t players() const { return hub_.counts().players; }

    /// Since the start, in microseconds.
    std::vector<StageCost> totals() const {
        const auto cost = [](std::string_view name, nanoseconds time) {
            return StageCost{name, static_cast<double>(time.count()) / 1000};
        };
        const server::StageTimes& stages = progress_.stats.stages;
        return {cost("receive", arriving_ + stages.receive),
                cost("simulate", stages.simulate),
                cost("encode", stages.encode),
                cost("encrypt", stages.send - queueing_),
                cost("send", queueing_ + flushing_),
                cost("record", stages.record)};
    }

private:
    server::RoomPlan plan(const std::string& session) override {
        return {.venue = venue_,
                .description = {session},
                .sink = std::make_unique<Discard>(),
                .session = {.stopwatch = stopwatch}};
    }

    void send(const transport::Route& route, transport::Bytes datagram) override {
        add_time(queueing_, [&] { outbox_.send(route, datagram); });
    }

    server::Venue venue_;
    server::Hub hub_;
    server::ReceiveBatch inbox_;
    server::SendBatch outbox_;
    server::RoomProgress progress_;
    nanoseconds arriving_{};
    nanoseconds queueing_{};
    nanoseconds flushing_{};
};

struct Guest {
    client::UdpSocket socket;
    client::Client client;

    void update(Time now) {
        while (const auto datagram = socket.receive()) {
            client.receive(datagram->from, datagram->bytes, now);
        }
        client.update(now, socket);
    }
};

Result<std::vector<Guest>> invite_guests(const transport::Address& server) {
    std::vector<Guest> guests;
    client::ClientOptions options{.predict = false,
                                  .scenes = std::make_shared<client::SceneCache>()};
    for (std::uint64_t id = 1; id <= stage_players; ++id) {
        auto token = transport::mint_token({.identity = {id}, .servers = {server}},
                                           transport::development_key());
        auto socket = client::UdpSocket::open();
        if (!token || !socket) {
            return fail(token ? socket.error() : token.error());
        }
        options.controller = [bot = std::make_shared<bots::Bot>(bots::Behavior::wander, 1)](
                                 const Scene& scene, const World& world, PlayerId self) {
            return bot->think(scene, world, self);
        };
        guests.push_back({std::move(*socket), client::Client{std::move(*token), options, Time{}}});
    }
    return guests;
}

}  // namespace

Result<std::vector<StageCost>> measure_stages(const Scene& scene, std::size_t ticks) {
    boost::asio::io_context io;
    const auto port = server::Port::open(io, transport::Address::v4({127, 0, 0, 1}, 0));
    if (!port) {
        return fail(port.error());
    }
    auto guests = invite_guests((*port)->socket().address);
    if (!guests) {
        return fail(guests.error());
    }
    const auto server = std::make_unique<TimedServer>(scene, (*port)->socket());
    std::uint64_t tick = 0;
    const auto play = [&] {
        const Time now{++tick * 1'000'000 / scene.tick_rate};
        for (Guest& guest : *guests) {
            guest.update(now);
        }
        server->tick(now);
    };
    const auto playing = [](const Guest& guest) {
        return guest.client.phase() == client::ClientPhase::playing;
    };
    while (tick < joining_ticks || !std::ranges::all_of(*guests, playing)) {
        if (tick > 40 * joining_ticks) {
            return fail("the benchmark's bots could not join over loopback");
        }
        play();
    }

    const std::vector<StageCost> before = server->totals();
    for (std::size_t i = 0; i < ticks; ++i) {
        play();
    }
    std::vector<StageCost> stages = server->totals();
    for (std::size_t i = 0; i < stages.size(); ++i) {
        stages[i].microseconds = (stages[i].microseconds - before[i].microseconds) /
                                 static_cast<double>(ticks * server->players());
    }
    return stages;
}

}  // namespace footfall::bench

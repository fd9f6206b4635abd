#include "tools/commands/bench/loopback.hpp"

#include <sys/resource.h>

#include "client/core/client.hpp"
#include "client/socket/udp_socket.hpp"
#include "server/host/port.hpp"
#include "tools/commands/bench/race/race.hpp"

namespace footfall::bench {
namespace {

using std::chrono::nanoseconds;
using transport::Time;

constexpr std::size_t joining_ticks = 180;
/// The server reads its socket after so many bots have sent, so that no buffer overflows.
constexpr std::size_t bots_in_a_turn = 64;

nanoseconds stopwatch() {
    return std::chrono::steady_clock::now().time_since_epoch();
}

/// A real server writes on another thread, which is no part of the tick.
struct DiscardingSink final : recording::Sink {
    void write(std::span<const std::uint8_t> /*chunk*/, bool /*is_keyframe*/) override {}
};

}  // namespace

class TimedServer final : server::HubEvents, transport::DatagramSink {
public:
    TimedServer(const ServerLoad& load, const server::BoundSocket& socket)
        : load_{load},
          venue_{load.scene, server::host_scene(load.scene)},
          hub_{{.public_addresses = {socket.address}, .max_players = load.players_each}, *this},
          inbox_{socket},
          outbox_{socket} {}

    /// Reads what has arrived, and then plays a tick of the session, if one is named.
    const Exchange& take_turn(Time now, const std::string* session, bool is_upkeep_due) {
        exchange_.up.clear();
        exchange_.down.clear();
        const auto found =
            session != nullptr ? hub_.sessions().find(*session) : hub_.sessions().end();
        const double start = processor_seconds();
        add_time(totals.arriving, [&] { receive(now); });
        if (found != hub_.sessions().end()) {
            found->second.room->tick(now, *this);
        }
        if (is_upkeep_due) {
            hub_.update(now, 0, *this);
        }
        add_time(totals.flushing, [&] { outbox_.flush(); });
        totals.seconds += processor_seconds() - start;
        return exchange_;
    }

    /// Since the start, where `totals` may have been reset.
    server::StageTimes stages() const {
        server::StageTimes sum;
        for (const auto& [name, session] : hub_.sessions()) {
            const server::StageTimes times = session.room->progress().stats.stages;
            sum = {sum.receive + times.receive, sum.simulate + times.simulate,
                   sum.record + times.record, sum.encode + times.encode, sum.send + times.send};
        }
        return sum;
    }

    ServerTotals totals;

private:
    void add_time(nanoseconds& total, auto work) const {
        const nanoseconds start = load_.times_stages ? stopwatch() : nanoseconds{};
        work();
        total += load_.times_stages ? stopwatch() - start : nanoseconds{};
    }

    static Exchange::Crossing crossing(const transport::Route& route, transport::Bytes datagram) {
        return {route.remote.port, static_cast<std::uint16_t>(datagram.size())};
    }

    void receive(Time now) {
        for (std::size_t count = server::Batch::capacity; count == server::Batch::capacity;) {
            count = inbox_.fill();
            for (std::size_t i = 0; i < count; ++i) {
                const transport::Route route = inbox_.route(i);
                exchange_.up.push_back(crossing(route, inbox_.bytes(i)));
                hub_.receive(route, inbox_.bytes(i), now, 0, *this);
            }
        }
    }

    server::RoomPlan plan(const std::string& session) override {
        return {.venue = venue_,
                .description = {session},
                .seed = hub_.sessions().size(),
                .sink = std::make_unique<DiscardingSink>(),
                .session = {.stopwatch = load_.times_stages ? stopwatch : nullptr,
                            .interest = {load_.view_distance}}};
    }

    void send(const transport::Route& route, transport::Bytes datagram) override {
        exchange_.down.push_back(crossing(route, datagram));
        add_time(totals.queueing, [&] { outbox_.send(route, datagram); });
    }

    const ServerLoad& load_;
    server::Venue venue_;
    server::Hub hub_;
    server::ReceiveBatch inbox_;
    server::SendBatch outbox_;
    Exchange exchange_;
};

struct LoopbackBot {
    client::UdpSocket socket;
    client::Client client;

    void update(Time now) {
        while (const auto datagram = socket.receive()) {
            client.receive(datagram->from, datagram->bytes, now);
        }
        client.update(now, socket);
    }

    bool plays() const { return client.phase() == client::ClientPhase::playing; }
};

namespace {

std::string session_name(std::size_t index) {
    return "bench-" + std::to_string(index + 1);
}

Result<std::vector<LoopbackBot>> invite_guests(const ServerLoad& load,
                                               const transport::Address& server) {
    // Each has a socket, and the usual limit is 1,024 files.
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);

    std::vector<LoopbackBot> guests;
    client::ClientOptions options{.predict = false,
                                  .scenes = std::make_shared<client::SceneCache>()};
    options.scenes->add(load.scene);
    for (std::uint64_t id = 1; id <= load.players(); ++id) {
        auto token = transport::mint_token(
            {.identity = {id, session_name((id - 1) / load.players_each)}, .servers = {server}},
            transport::development_key());
        auto socket = client::UdpSocket::open();
        if (!token || !socket) {
            return fail(token ? socket.error() : token.error());
        }
        options.controller = [bot = std::make_shared<bots::Bot>(load.behavior, id)](
                                 const Scene& scene, const World& world, PlayerId self) {
            return bot->think(scene, world, self);
        };
        guests.push_back({std::move(*socket), client::Client{std::move(*token), options, Time{}}});
    }
    return guests;
}

}  // namespace

struct Loopback::Parts {
    ServerLoad load;
    boost::asio::io_context io;
    std::unique_ptr<server::Port> port;
    std::optional<TimedServer> server;
    std::vector<LoopbackBot> guests;
    std::uint64_t ticks = 0;
    server::StageTimes stages_at_reset;
    std::vector<std::uint64_t> bytes_at_reset;  ///< By guest.

    bool all_play() const { return std::ranges::all_of(guests, &LoopbackBot::plays); }
};

Loopback::Loopback(std::unique_ptr<Parts> parts) : parts_{std::move(parts)} {}
Loopback::~Loopback() = default;

Result<std::unique_ptr<Loopback>> Loopback::open(const ServerLoad& load) {
    auto parts = std::make_unique<Parts>();
    parts->load = load;
    auto port = server::Port::open(parts->io, transport::Address::v4({127, 0, 0, 1}, 0));
    auto guests = port.and_then([&](const std::unique_ptr<server::Port>& opened) {
        return invite_guests(load, opened->socket().address);
    });
    if (!guests) {
        return fail(guests.error());
    }
    parts->port = std::move(*port);
    parts->guests = std::move(*guests);
    parts->server.emplace(parts->load, parts->port->socket());
    std::unique_ptr<Loopback> loopback{new Loopback{std::move(parts)}};
    for (std::size_t tick = 0; tick < joining_ticks || !loopback->parts_->all_play(); ++tick) {
        if (tick > 40 * joining_ticks) {
            return fail("the benchmark's bots could not join over loopback");
        }
        loopback->tick();
    }
    loopback->reset_totals();
    return loopback;
}

void Loopback::tick(const std::function<void(const Exchange&)>& carried) {
    Parts& parts = *parts_;
    const ServerLoad& load = parts.load;
    const Time now{++parts.ticks * 1'000'000 / load.scene.tick_rate};
    for (std::size_t count = 1; count <= parts.guests.size(); ++count) {
        parts.guests[count - 1].update(now);
        const bool ends_session = count % load.players_each == 0;
        if (!ends_session && count % bots_in_a_turn != 0) {
            continue;
        }
        const std::string session = session_name((count - 1) / load.players_each);
        const bool is_upkeep_due =
            count == parts.guests.size() && parts.ticks % (load.scene.tick_rate / 10) == 0;
        const Exchange& exchange =
            parts.server->take_turn(now, ends_session ? &session : nullptr, is_upkeep_due);
        if (carried) {
            carried(exchange);
        }
    }
}

void Loopback::reset_totals() {
    parts_->server->totals = {};
    parts_->stages_at_reset = parts_->server->stages();
    parts_->bytes_at_reset.clear();
    for (const LoopbackBot& guest : parts_->guests) {
        parts_->bytes_at_reset.push_back(guest.client.stats().bytes_down);
    }
}

Result<ServerTotals> Loopback::totals() const {
    if (!parts_->all_play()) {
        return fail("one of the benchmark's bots has lost its connection");
    }
    ServerTotals totals = parts_->server->totals;
    const server::StageTimes now = parts_->server->stages();
    const server::StageTimes& then = parts_->stages_at_reset;
    totals.stages = {now.receive - then.receive, now.simulate - then.simulate,
                     now.record - then.record, now.encode - then.encode, now.send - then.send};
    for (std::size_t i = 0; i < parts_->guests.size(); ++i) {
        const std::uint64_t bytes =
            parts_->guests[i].client.stats().bytes_down - parts_->bytes_at_reset[i];
        totals.bytes_down += bytes;
        totals.most_bytes_down = std::max(totals.most_bytes_down, bytes);
    }
    return totals;
}

}  // namespace footfall::bench

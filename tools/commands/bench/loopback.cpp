#include "tools/commands/bench/loopback.hpp"

#include <sys/resource.h>

#include "client/core/client.hpp"
#include "client/socket/udp_socket.hpp"
#include "tools/commands/bench/timed_server.hpp"

namespace footfall::bench {
namespace {

using transport::Time;

constexpr std::size_t joining_ticks = 180;
/// The server reads its socket after so many bots have sent, so that no buffer overflows.
constexpr std::size_t bots_in_a_turn = 64;

}  // namespace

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

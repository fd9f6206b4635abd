#include "tools/commands/bench/floor.hpp"

#include "client/socket/udp_socket.hpp"
#include "proto/transport/crypto.hpp"
#include "proto/transport/packet.hpp"
#include "server/host/port.hpp"
#include "tools/commands/bench/race/race.hpp"

namespace footfall::bench {
namespace {

constexpr std::size_t port_count = 65536;
constexpr std::uint16_t nobody = UINT16_MAX;
/// The prefix, a sequence number as `first_sequence` starts it, and the tag.
constexpr std::size_t framing_bytes = 1 + 7 + transport::tag_bytes;

}  // namespace

struct Floor::Ends {
    /// One client's connection, as both ends have it.
    struct Line {
        transport::Key key = transport::random_key();
        std::uint64_t sequence = transport::first_sequence();
        transport::Route to_client;
    };

    void send(Line& line, std::size_t bytes, const transport::Route& route,
              transport::DatagramSink& out) {
        const std::size_t size = std::max(bytes, framing_bytes + 1) - framing_bytes;
        transport::send_packet(
            {transport::PacketType::payload, line.sequence++, {plain.data(), size}}, line.key,
            route, out);
        ++sent;
    }

    void take(const Line& line, transport::Bytes datagram) {
        const auto packet = transport::read_packet(datagram);
        opened += packet && transport::open_packet(*packet, line.key, received) ? 1 : 0;
    }

    /// Replaces each port with the index of a line.
    void assign_lines(Exchange& exchange) {
        for (std::vector<Exchange::Crossing>* crossings : {&exchange.up, &exchange.down}) {
            for (Exchange::Crossing& crossing : *crossings) {
                std::uint16_t& line = line_of_client[crossing.port];
                crossing.port = line = line != nobody ? line : lines_assigned++;
            }
        }
    }

    /// Each client sends a byte, from which the server learns its address.
    bool introduce() {
        for (std::size_t i = 0; i < lines.size(); ++i) {
            sockets[i].send({port->socket().address}, {plain.data(), 1});
            for (int tries = 0; inbox->fill() == 0; ++tries) {
                if (tries == 1000) {
                    return false;
                }
                sockets[i].wait(std::chrono::milliseconds{1});
            }
            lines[i].to_client = inbox->route(0);
            line_of_socket[lines[i].to_client.remote.port] = static_cast<std::uint16_t>(i);
        }
        return true;
    }

    void serve() {
        while (const std::size_t count = inbox->fill()) {
            for (std::size_t i = 0; i < count; ++i) {
                if (const std::uint16_t line = line_of_socket[inbox->route(i).remote.port];
                    line != nobody) {
                    take(lines[line], inbox->bytes(i));
                }
            }
            if (count < server::Batch::capacity) {
                break;
            }
        }
        for (const auto [line, bytes] : current.down) {
            send(lines[line], bytes, lines[line].to_client, *outbox);
        }
        outbox->flush();
    }

    boost::asio::io_context io;
    std::unique_ptr<server::Port> port;
    std::optional<server::ReceiveBatch> inbox;
    std::optional<server::SendBatch> outbox;
    std::vector<client::UdpSocket> sockets;
    std::vector<Line> lines;
    /// By port: that of one of these sockets, and that of a client in an `Exchange`.
    std::vector<std::uint16_t> line_of_socket = std::vector<std::uint16_t>(port_count, nobody);
    std::vector<std::uint16_t> line_of_client = line_of_socket;
    std::uint16_t lines_assigned = 0;

    Exchange current;
    transport::Body plain{};
    transport::Body received{};
    std::uint64_t sent = 0;
    std::uint64_t opened = 0;
    FloorTimes times;
};

Floor::Floor(std::unique_ptr<Ends> ends) : ends_{std::move(ends)} {}
Floor::~Floor() = default;

Result<std::unique_ptr<Floor>> Floor::open(std::size_t clients) {
    auto ends = std::make_unique<Ends>();
    auto port = server::Port::open(ends->io, transport::Address::v4({127, 0, 0, 1}, 0));
    if (!port) {
        return fail(port.error());
    }
    ends->port = std::move(*port);
    ends->inbox.emplace(ends->port->socket());
    ends->outbox.emplace(ends->port->socket());
    ends->lines.resize(clients);
    while (ends->sockets.size() < clients) {
        auto socket = client::UdpSocket::open();
        if (!socket) {
            return fail(socket.error());
        }
        ends->sockets.push_back(std::move(*socket));
    }
    if (!ends->introduce()) {
        return fail("the floor's datagrams do not arrive over loopback");
    }
    return std::unique_ptr<Floor>{new Floor{std::move(ends)}};
}

void Floor::carry(const Exchange& exchange) {
    Ends& ends = *ends_;
    ends.current = exchange;
    ends.assign_lines(ends.current);

    const double start = processor_seconds();
    for (const auto [line, bytes] : ends.current.up) {
        ends.send(ends.lines[line], bytes, {ends.port->socket().address}, ends.sockets[line]);
    }
    const double sent = processor_seconds();
    ends.serve();
    const double served = processor_seconds();
    for (const Exchange::Crossing crossing : ends.current.down) {
        if (const auto datagram = ends.sockets[crossing.port].receive()) {
            ends.take(ends.lines[crossing.port], datagram->bytes);
        }
    }
    ends.times.server += served - sent;
    ends.times.clients += sent - start + processor_seconds() - served;
}

Result<FloorTimes> Floor::times() const {
    if (ends_->opened < ends_->sent - ends_->sent / 100) {
        return fail("over 1 % of the floor's datagrams were lost on loopback");
    }
    return ends_->times;
}

}  // namespace footfall::bench

#pragma once

#include <array>
#include <memory>
#include <vector>

#include "proto/transport/datagram.hpp"
#include "proto/transport/identity.hpp"
#include "proto/transport/key.hpp"
#include "proto/transport/sender.hpp"

namespace footfall::transport {

/// Counts from 1, and is never used twice by one server.
using ConnectionId = std::uint64_t;

constexpr std::size_t max_pending_handshakes = 16'384;
constexpr std::size_t max_remembered_tokens = 262'144;

/// Why a datagram was ignored.
enum class Drop : std::uint8_t {
    malformed,
    unknown_address,
    undecryptable,
    replayed,
    other_protocol,
    token_expired,
    token_other_key,
    token_other_server,
    token_reused,
    already_connected,
    too_many_handshakes,
    // Only a server's owner drops for these.
    too_fast,
    session_behind,
};

constexpr std::size_t drop_kinds = static_cast<std::size_t>(Drop::session_behind) + 1;

std::string_view name_of(Drop drop);

/// What a server asks of, and tells, its owner. These calls must not call the server back.
class ServerEvents {
public:
    /// `Reason::none` admits. Asked at both steps of a handshake, so it must reserve nothing.
    virtual Reason admit(const Identity& identity) = 0;
    virtual void connected(ConnectionId id, const Identity& identity, Sender sender) = 0;
    /// Pass this on to `Sender::confirm`.
    virtual void confirmed(ConnectionId id) = 0;
    /// Pass this on to `Sender::move_to`.
    virtual void moved(ConnectionId id, const Route& route) = 0;
    virtual void received(ConnectionId id, Bytes payload) = 0;
    /// With `Reason::replaced`, the next call is `connected`, for the same client id.
    virtual void disconnected(ConnectionId id, Reason reason) = 0;
    virtual void refused(const Address& from, Reason reason) = 0;
    virtual void dropped(const Address& from, Drop drop) = 0;

protected:
    ~ServerEvents() = default;
};

struct ServerOptions {
    Key private_key{};
    /// A token must name one of these, or else the address at which its request arrived.
    std::vector<Address> public_addresses;
    std::uint32_t max_clients = 256;
};

/// The server's end of every connection: handshakes, decryption, timeouts and address changes.
class Server {
public:
    Server(ServerOptions options, ServerEvents& events);
    ~Server();

    /// `unix_seconds` is the calendar's time, by which tokens expire.
    void receive(const Route& route, Bytes datagram, Time now, std::uint64_t unix_seconds,
                 DatagramSink& out);

    /// Notices silence and forgets what has expired. Call it 10 times a second unless `idle`.
    void update(Time now, std::uint64_t unix_seconds, DatagramSink& out);

    /// Tells the client why, and calls `ServerEvents::disconnected`. An unknown id is ignored.
    void disconnect(ConnectionId id, Reason reason, DatagramSink& out);

    void set_public_addresses(std::vector<Address> addresses);

    /// No connection and no handshake.
    bool idle() const;

private:
    struct Machine;
    std::unique_ptr<Machine> machine_;
};

}  // namespace footfall::transport

#pragma once

#include "proto/transport/datagram.hpp"
#include "proto/transport/key.hpp"

namespace footfall::transport {

/// The sending half of a server's connection. It shares nothing with the `Server` that made it, so
/// a session's worker can encrypt and send by itself. A copy would repeat nonces, so it only moves.
class Sender {
public:
    /// `client_index` and `max_clients` are what netcode's keep-alive tells the client.
    Sender(const Route& route, const Key& key, std::uint32_t client_index,
           std::uint32_t max_clients);
    Sender(Sender&&) = default;
    Sender& operator=(Sender&&) = default;

    /// Sends 1 to `max_payload_bytes` bytes, unreliably.
    void send(Bytes payload, Time now, DatagramSink& out);

    /// Sends a keep-alive if nothing else has gone lately. The first one completes the handshake.
    void update(Time now, DatagramSink& out);

    /// The client is known to be connected, so payloads need no keep-alive before them any more.
    void confirm() { confirmed_ = true; }

    void move_to(const Route& route) { route_ = route; }
    const Route& route() const { return route_; }

private:
    void send_keep_alive(Time now, DatagramSink& out);

    Route route_;
    Key key_;
    std::uint32_t client_index_;
    std::uint32_t max_clients_;
    std::uint64_t sequence_;
    Time keep_alive_due_ = Time::min();
    bool confirmed_ = false;
};

}  // namespace footfall::transport

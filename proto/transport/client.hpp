#pragma once

#include <memory>
#include <string>

#include "proto/transport/datagram.hpp"
#include "proto/transport/token.hpp"

namespace footfall::transport {

enum class ClientState : std::uint8_t {
    requesting,
    responding,
    connected,
    // The rest are final.
    disconnected,  ///< By either end; `reason` says why.
    denied,        ///< `reason` says why.
    request_timed_out,
    response_timed_out,
    timed_out,
    token_expired,
    token_for_other_version,
};

/// The client's end of one connection: handshake, encryption, keep-alives and address changes.
class Client {
public:
    Client(ConnectToken token, Time now);
    ~Client();
    Client(Client&&) noexcept;
    Client& operator=(Client&&) noexcept;

    /// Returns the datagram's payload, or nothing if it has none or is not genuine. The payload is
    /// aligned to 8 bytes and lasts until the next call.
    Bytes receive(const Address& from, Bytes datagram, Time now);

    /// Sends what is due and notices timeouts. Call it after receiving, 10 times a second or more.
    void update(Time now, DatagramSink& out);

    /// Sends 1 to `max_payload_bytes` bytes, unreliably. Does nothing unless connected.
    void send(Bytes payload, Time now, DatagramSink& out);

    void disconnect(DatagramSink& out);

    ClientState state() const;
    bool connected() const { return state() == ClientState::connected; }
    bool ended() const { return state() > ClientState::connected; }
    Reason reason() const;

    /// Once ended, why, for a person: "127.0.0.1:27500 refused: the session is full".
    std::string explanation() const;

    /// The one of the token's servers that is being tried or used.
    const Address& server() const;

private:
    struct Machine;
    std::unique_ptr<Machine> machine_;
};

}  // namespace footfall::transport

#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "proto/transport/address.hpp"

namespace footfall::transport {

/// A reading of any clock that never goes back.
using Time = std::chrono::microseconds;

using Bytes = std::span<const std::uint8_t>;

constexpr std::size_t max_payload_bytes = 1200;
constexpr std::size_t max_datagram_bytes = 1232;

/// The version of everything on the wire, payloads included.
constexpr std::uint16_t protocol_version = 1;

/// netcode's protocol id: the letters "FFALL" and a zero above the version.
constexpr std::uint64_t protocol_id(std::uint16_t version) {
    return 0x4646'414C'4C00'0000ULL | version;
}

/// The two ends of a datagram's path. A server replies from the address that was contacted.
struct Route {
    Address remote;
    Address local;  ///< A client leaves this empty.

    bool operator==(const Route&) const = default;
};

/// Where outgoing datagrams go: a socket, or a virtual network. The bytes last only for the call.
class DatagramSink {
public:
    virtual void send(const Route& route, Bytes datagram) = 0;

protected:
    ~DatagramSink() = default;
};

/// Why a server refused or ended a connection. These numbers are on the wire: only append.
enum class Reason : std::uint8_t {
    none,
    session_full,
    server_full,
    draining,
    other_version,
    bad_identity,
    shutdown,
    timed_out,
    left,
    misbehaved,
    replaced,
    session_failed,
    match_over,
    kicked,
    ended_by_backend,
    no_such_session,
    already_connected,
    reloaded,
};

constexpr std::size_t reason_kinds = static_cast<std::size_t>(Reason::reloaded) + 1;

/// As in logs and metrics: "session_full".
std::string_view name_of(Reason reason);

/// For a player to read: "the session is full".
std::string_view describe(Reason reason);

}  // namespace footfall::transport

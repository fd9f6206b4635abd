#pragma once

#include <optional>

#include "proto/transport/token.hpp"

namespace footfall::transport {

enum class PacketType : std::uint8_t {
    request,
    denied,
    challenge,
    response,
    keep_alive,
    payload,
    disconnect,
    // Extensions. netcode 1.02 ignores every type from 7 up.
    path_probe,
    path_challenge,
};

constexpr std::size_t request_bytes = 1078;
constexpr std::size_t challenge_body_bytes = 308;
/// A cookie, and padding that makes a probe larger than the challenge that answers it.
constexpr std::size_t probe_body_bytes = 16;

/// How often anything that awaits an answer is repeated, and how often keep-alives go.
constexpr Time send_interval = std::chrono::milliseconds{100};
/// After this much silence, each end suspects that the client's address has changed.
constexpr Time suspicious_silence = std::chrono::milliseconds{400};
/// Nothing acknowledges a disconnect packet, so several go.
constexpr int disconnect_copies = 10;

/// An encrypted packet whose framing and size are right.
struct Packet {
    std::uint8_t prefix = 0;
    PacketType type{};
    std::uint64_t sequence = 0;
    Bytes sealed;
    std::uint32_t client_index = 0;  ///< Of a path probe, which carries it in the clear.
};

/// Room for one packet's decrypted body, aligned as FlatBuffers needs.
struct alignas(8) Body : std::array<std::uint8_t, max_payload_bytes> {};

struct OutgoingPacket {
    PacketType type{};
    std::uint64_t sequence = 0;
    Bytes body;
    std::uint32_t client_index = 0;  ///< For a path probe.
    std::uint64_t protocol = protocol_id(protocol_version);
};

std::optional<Packet> read_packet(Bytes datagram);
std::optional<Bytes> open_packet(const Packet& packet, const Key& key, Body& body);
void send_packet(const OutgoingPacket& packet, const Key& key, const Route& route,
                 DatagramSink& out);

std::optional<SealedToken> read_request(Bytes datagram);
std::array<std::uint8_t, request_bytes> write_request(const SealedToken& token);

/// Where a count of packets starts. A sequence number is a nonce, and a token's keys may be used
/// again: by the next server that it names, or after a restart. So it is random, and not 0 as in
/// netcode. It is from 2^54 up to 2^55, which leaves a count of 7 bytes room to rise.
std::uint64_t first_sequence();

/// What a `Server` sends by itself is numbered from 2^63 up, so that it never shares a nonce with
/// a `Sender`. The rest of the top byte holds the reason for a denial or a disconnect.
std::uint64_t server_sequence(std::uint64_t counter, Reason reason);
Reason reason_in(std::uint64_t sequence);

/// A token's timeout as a duration: endless if the token turns it off.
Time silence_limit(const Terms& terms);

}  // namespace footfall::transport

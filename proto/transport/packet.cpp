#include "proto/transport/packet.hpp"

#include <bit>

#include "proto/transport/crypto.hpp"
#include "proto/transport/wire.hpp"

namespace footfall::transport {
namespace {

constexpr int reason_shift = 56;
constexpr std::uint64_t server_bit = 0x80;

bool is_body_size(PacketType type, std::size_t size) {
    switch (type) {
        case PacketType::denied:
        case PacketType::disconnect:
            return size == 0;
        case PacketType::challenge:
        case PacketType::response:
            return size == challenge_body_bytes;
        case PacketType::keep_alive:
        case PacketType::path_challenge:
            return size == 8;
        case PacketType::payload:
            return size >= 1 && size <= max_payload_bytes;
        case PacketType::path_probe:
            return size == probe_body_bytes;
        default:
            return false;
    }
}

auto packet_associated_data(std::uint64_t protocol, std::uint8_t prefix) {
    std::array<std::uint8_t, version_info.size() + 9> data{};
    WireWriter out{data};
    out.bytes(version_info);
    out.number(protocol);
    out.number(prefix);
    return data;
}

}  // namespace

std::optional<Packet> read_packet(Bytes datagram) {
    if (datagram.empty()) {
        return std::nullopt;
    }
    WireReader in{datagram};
    Packet packet{.prefix = in.number<std::uint8_t>()};
    packet.type = static_cast<PacketType>(packet.prefix & 0x0F);
    const std::size_t sequence_bytes = packet.prefix >> 4;
    const std::size_t index_bytes = packet.type == PacketType::path_probe ? 4 : 0;
    const std::size_t framing = 1 + sequence_bytes + index_bytes + tag_bytes;
    if (sequence_bytes < 1 || sequence_bytes > 8 || datagram.size() < framing ||
        !is_body_size(packet.type, datagram.size() - framing)) {
        return std::nullopt;
    }
    packet.sequence = in.number<std::uint64_t>(sequence_bytes);
    packet.client_index = in.number<std::uint32_t>(index_bytes);
    packet.sealed = in.rest();
    return packet;
}

std::optional<Bytes> open_packet(const Packet& packet, const Key& key, Body& body) {
    const auto associated = packet_associated_data(protocol_id(protocol_version), packet.prefix);
    if (!decrypt(body, packet.sealed, associated, packet.sequence, key)) {
        return std::nullopt;
    }
    return Bytes{body.data(), packet.sealed.size() - tag_bytes};
}

void send_packet(const OutgoingPacket& packet, const Key& key, const Route& route,
                 DatagramSink& out) {
    assert(is_body_size(packet.type, packet.body.size()));
    const std::size_t sequence_bytes = (std::bit_width(packet.sequence | 1U) + 7) / 8;
    const auto prefix =
        static_cast<std::uint8_t>(sequence_bytes << 4 | static_cast<std::size_t>(packet.type));
    std::array<std::uint8_t, max_datagram_bytes> datagram;
    WireWriter header{datagram};
    header.number(prefix);
    header.number(packet.sequence, sequence_bytes);
    if (packet.type == PacketType::path_probe) {
        header.number(packet.client_index);
    }
    encrypt(std::span{datagram}.subspan(header.size()), packet.body,
            packet_associated_data(packet.protocol, prefix), packet.sequence, key);
    out.send(route, {datagram.data(), header.size() + packet.body.size() + tag_bytes});
}

std::optional<SealedToken> read_request(Bytes datagram) {
    WireReader in{datagram};
    if (datagram.size() != request_bytes || in.number<std::uint8_t>() != 0 ||
        !in.expect(version_info)) {
        return std::nullopt;
    }
    SealedToken token;
    token.protocol_id = in.number<std::uint64_t>();
    token.expires_at = in.number<std::uint64_t>();
    in.fill(token.nonce);
    in.fill(token.data);
    return token;
}

std::array<std::uint8_t, request_bytes> write_request(const SealedToken& token) {
    std::array<std::uint8_t, request_bytes> datagram{};
    WireWriter out{datagram};
    out.number(static_cast<std::uint8_t>(PacketType::request));
    out.bytes(version_info);
    out.number(token.protocol_id);
    out.number(token.expires_at);
    out.bytes(token.nonce);
    out.bytes(token.data);
    return datagram;
}

std::uint64_t first_sequence() {
    return 1ULL << 54 | random_u64() >> 10;
}

std::uint64_t server_sequence(std::uint64_t counter, Reason reason) {
    const std::uint64_t top = server_bit | static_cast<std::uint64_t>(reason);
    return top << reason_shift | (counter & ((1ULL << reason_shift) - 1));
}

Reason reason_in(std::uint64_t sequence) {
    const std::uint64_t reason = (sequence >> reason_shift) ^ server_bit;
    return reason < reason_kinds ? static_cast<Reason>(reason) : Reason::none;
}

Time silence_limit(const Terms& terms) {
    return terms.timeout_seconds > 0 ? Time{std::chrono::seconds{terms.timeout_seconds}}
                                     : Time::max();
}

}  // namespace footfall::transport

#include "server/session/intake.hpp"

#include "proto/scene/flat.hpp"
#include "proto/schema/packets_generated.h"
#include "server/replication/selection.hpp"

namespace footfall::server {
namespace {

constexpr std::uint32_t min_down_kbit_s = 64;

/// False if they are malformed.
bool commands_of(const wire::ClientPacket& packet, std::vector<link::TimedCommand>& commands) {
    if (packet.packed_commands() != nullptr) {
        return link::read_commands(flat::bytes_of(packet.packed_commands()), packet.first_tick(),
                                   commands);
    }
    commands.clear();
    for (flatbuffers::uoffset_t i = 0; i < flat::size_of(packet.commands()); ++i) {
        const wire::Command& sent = *packet.commands()->Get(i);
        const Command axes{sent.right(), sent.forward(), sent.yaw(), sent.pitch(), 0, 0,
                           sent.rewind()};
        commands.push_back({packet.first_tick() + i, with_button_byte(axes, sent.buttons())});
    }
    return true;
}

}  // namespace

Intake::Intake(const HostedScene& hosted, std::uint32_t interval, std::uint32_t down_kbit_s)
    : hosted_{hosted}, interval_{interval}, down_kbit_s_{down_kbit_s} {
    commands_.reserve(transport::max_payload_bytes / sizeof(wire::Command));
}

bool Intake::read(Peer& peer, transport::Bytes payload, const Moment& moment) {
    const auto* packet = flat::verified_root<wire::ClientPacket>(payload, link::max_packet_tables);
    if (packet == nullptr || !commands_of(*packet, commands_)) {
        return false;
    }
    peer.arrivals.merge(packet->sequence(), 1);
    if (packet->hello() != nullptr) {
        greet(peer, *packet->hello(), moment.next_event);
    }
    if (packet->wanted_chunks() != nullptr && !peer.ready) {
        for (const std::uint32_t index : *packet->wanted_chunks()) {
            want_chunk(peer, index);
        }
    }
    peer.delivery.acknowledge(
        {packet->ack(), packet->ack_bits(), std::chrono::milliseconds{packet->ack_delay_ms()},
         packet->next_event()},
        moment.arrived);
    if (peer.ready && peer.player != 0) {
        const double waited =
            link::seconds_of(moment.arrived - moment.last_tick_at) * hosted_.scene.tick_rate;
        peer.commands.receive(commands_, moment.next_tick, std::clamp(1 - waited, 0.0, 1.0));
    }
    return true;
}

void Intake::greet(Peer& peer, const wire::Hello& hello, std::uint64_t next_event) const {
    peer.hello_echo = hello.echo();
    // A later client that asks for a later format is welcomed, so that it can ask for another.
    if (peer.ready || !hello.ready() || hello.format() > wire::Format::MAX) {
        return;
    }
    peer.ready = true;
    peer.wanted_chunks = {};
    peer.first_event = next_event;
    peer.packed = hello.format() == wire::Format::packed;
    peer.exact = peer.packed && hello.exact();
    const std::uint32_t asked = hello.down_kbit_s() != 0 ? hello.down_kbit_s() : UINT32_MAX;
    const std::uint64_t kbit_s = std::max(std::min(asked, down_kbit_s_), min_down_kbit_s);
    const std::uint64_t bytes = kbit_s * 1000 / 8 * interval_ / hosted_.scene.tick_rate;
    peer.budget_bytes = peer.packed && bytes < max_snapshot_bytes ? static_cast<std::size_t>(bytes)
                                                                  : max_snapshot_bytes;
}

void Intake::want_chunk(Peer& peer, std::uint32_t index) const {
    std::vector<std::uint32_t>& wanted = peer.wanted_chunks;
    if (std::uint64_t{index} * link::chunk_bytes < hosted_.bytes.size() &&
        wanted.size() < link::max_wanted_chunks && std::ranges::count(wanted, index) == 0) {
        wanted.push_back(index);
    }
}

}  // namespace footfall::server

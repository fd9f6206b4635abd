#include "server/session/intake.hpp"

#include "proto/link/declared_message.hpp"
#include "proto/scene/flat.hpp"
#include "proto/scene/table_codec.hpp"
#include "proto/schema/packets_generated.h"
#include "server/replication/selection.hpp"
#include "sim/state/game_fields.hpp"

namespace footfall::server {
namespace {

constexpr std::uint32_t min_down_kbit_s = 64;

/// False if they are malformed.
bool commands_of(const wire::ClientPacket& packet, snapshot::Dialect dialect,
                 std::vector<link::TimedCommand>& commands) {
    if (packet.packed_commands() != nullptr) {
        return link::read_commands(flat::bytes_of(packet.packed_commands()), packet.first_tick(),
                                   dialect, commands);
    }
    const auto* buttons = dialect != snapshot::Dialect::first_release ? packet.buttons() : nullptr;
    if (buttons != nullptr && buttons->size() != flat::size_of(packet.commands())) {
        return false;
    }
    commands.clear();
    for (flatbuffers::uoffset_t i = 0; i < flat::size_of(packet.commands()); ++i) {
        const wire::Command& sent = *packet.commands()->Get(i);
        const Command axes{sent.right(), sent.forward(), sent.yaw(), sent.pitch(), 0, 0,
                           sent.rewind()};
        commands.push_back({packet.first_tick() + i, with_button_byte(axes, sent.buttons())});
        if (buttons != nullptr) {
            commands.back().command.held = buttons->Get(i)->held();
            commands.back().command.pressed = buttons->Get(i)->pressed();
        }
    }
    return true;
}

/// The first hello with `ready` fixes it.
snapshot::Dialect dialect_of(const Peer& peer, const wire::Hello* hello) {
    return peer.entered || hello == nullptr ? peer.dialect
                                            : snapshot::agreed_dialect(hello->extension());
}

/// Whether the peer may send one more message at this tick, which is then counted.
bool pay_for_message(Peer& peer, std::uint64_t tick, std::uint64_t tick_rate) {
    const std::uint64_t now = tick * link::max_messages_per_second;
    const std::uint64_t paid_at = std::max(peer.messages_paid_at, now) + tick_rate;
    if (paid_at > now + link::max_message_burst * tick_rate) {
        return false;
    }
    peer.messages_paid_at = paid_at;
    return true;
}

}  // namespace

Intake::Intake(const HostedScene& hosted, std::uint32_t generation, std::uint32_t interval,
               std::uint32_t down_kbit_s)
    : hosted_{&hosted}, generation_{generation}, interval_{interval}, down_kbit_s_{down_kbit_s} {
    commands_.reserve(transport::max_payload_bytes / sizeof(wire::Command));
}

bool Intake::read(Peer& peer, transport::Bytes payload, const Moment& moment) {
    const auto* packet = flat::verified_root<wire::ClientPacket>(payload, link::max_packet_tables);
    if (packet == nullptr || !commands_of(*packet, dialect_of(peer, packet->hello()), commands_)) {
        return false;
    }
    peer.arrivals.merge(packet->sequence(), 1);
    peer.dialect = dialect_of(peer, packet->hello());
    // A client of the first release never outlives its scene.
    const bool knows_scene = !peer.extended() || packet->generation() == generation_;
    if (const wire::Hello* hello = packet->hello()) {
        peer.hello_echo = hello->echo();
        peer.wants_to_predict = peer.wants_to_predict || hello->exact();
        // A later client that asks for a later format is welcomed, so that it can ask for another.
        if (knows_scene && !peer.ready && hello->ready() && hello->format() <= wire::Format::MAX) {
            make_ready(peer, *hello);
        }
    }
    if (packet->wanted_chunks() != nullptr && knows_scene && !peer.ready) {
        for (const std::uint32_t index : *packet->wanted_chunks()) {
            want_chunk(peer, index);
        }
    }
    peer.delivery.acknowledge(
        {packet->ack(), packet->ack_bits(), std::chrono::milliseconds{packet->ack_delay_ms()},
         knows_scene ? packet->next_event() : 0, packet->next_message()},
        moment.arrived);
    if (peer.entered && peer.player != 0) {
        take_commands(peer, knows_scene && peer.ready, moment);
    }
    return packet->messages() == nullptr || read_messages(peer, *packet, moment.next_tick);
}

void Intake::take_commands(Peer& peer, bool knows_scene, const Moment& moment) {
    // The script's buttons may have other numbers in the scene that the client still plays.
    constexpr std::uint32_t built_in = (1U << first_script_button) - 1;
    for (std::size_t i = 0; !knows_scene && i < commands_.size(); ++i) {
        commands_[i].command.held &= built_in;
        commands_[i].command.pressed &= built_in;
    }
    const double waited =
        link::seconds_of(moment.arrived - moment.last_tick_at) * hosted_->scene.tick_rate;
    peer.commands.receive(commands_, moment.next_tick, std::clamp(1 - waited, 0.0, 1.0));
}

/// One that cannot be taken yet is not acknowledged, so its client sends it again.
bool Intake::read_messages(Peer& peer, const wire::ClientPacket& packet, std::uint64_t tick) {
    const bool spectates = peer.identity.role != transport::Role::player;
    if (!peer.extended() || !peer.entered || (peer.player == 0 && !spectates)) {
        return true;
    }
    bool sound = true;
    for (const wire::Message* sent : *packet.messages()) {
        if (sent->number() != peer.messages_taken || messages_.size() >= max_messages_in_a_tick ||
            !pay_for_message(peer, tick, hosted_->scene.tick_rate)) {
            continue;
        }
        ++peer.messages_taken;
        // A message from the player 0 would be taken for the backend's.
        const bool accepted =
            !spectates && !sent->more() && sent->name() != nullptr &&
            accept(peer.player, {sent->name()->string_view(), flat::bytes_of(sent->fields())});
        sound = sound && accepted;
    }
    return sound;
}

bool Intake::accept(PlayerId from, const link::EncodedMessage& message) {
    return reader_.check(message, link::max_client_message_bytes)
        .and_then([&] {
            return hosted_->scene.script
                       ? link::check_declared(message, reader_.values(), hosted_->scene.declared())
                       : Result<>{};
        })
        .and_then([&] { return codec::decode_table(message.fields); })
        .map([&](Table fields) {
            messages_.push_back({from, std::string{message.name}, std::move(fields)});
        })
        .has_value();
}

Result<> Intake::add_backend_message(Message message) {
    if (!hosted_->scene.script) {
        return fail("the game has no script to take a message");
    }
    if (messages_.size() >= max_messages_in_a_tick) {
        return fail("the next tick has as many messages as it can take");
    }
    message.from = 0;
    return check_message(message, hosted_->scene.declared()).map([&] {
        messages_.push_back(std::move(message));
    });
}

void Intake::take_messages(std::vector<Message>& messages) {
    messages.clear();
    messages.swap(messages_);
}

void Intake::make_ready(Peer& peer, const wire::Hello& hello) const {
    peer.ready = true;
    peer.wanted_chunks = {};
    peer.packed = hello.format() == wire::Format::packed;
    peer.exact = peer.packed && hello.exact() && hosted_->is_predictable_in(peer.dialect);
    const std::uint32_t asked = hello.down_kbit_s() != 0 ? hello.down_kbit_s() : UINT32_MAX;
    const auto bytes_at = [&](std::uint64_t kbit_s) {
        const std::uint64_t bytes = kbit_s * 1000 / 8 * interval_ / hosted_->scene.tick_rate;
        // A plain snapshot must hold all that is in view.
        return peer.packed && bytes < max_snapshot_bytes ? static_cast<std::size_t>(bytes)
                                                         : max_snapshot_bytes;
    };
    peer.budget = {bytes_at(min_down_kbit_s),
                   bytes_at(std::max(std::min(asked, down_kbit_s_), min_down_kbit_s))};
}

void Intake::want_chunk(Peer& peer, std::uint32_t index) const {
    std::vector<std::uint32_t>& wanted = peer.wanted_chunks;
    if (!hosted_->chunk(index).empty() && wanted.size() < link::max_wanted_chunks &&
        std::ranges::count(wanted, index) == 0) {
        wanted.push_back(index);
    }
}

}  // namespace footfall::server

#include "server/replication/packer.hpp"

#include <cassert>

#include "proto/scene/flat.hpp"
#include "proto/snapshot/plain.hpp"

namespace footfall::server {

Packer::Packer(const HostedScene& hosted, std::uint32_t generation)
    : hosted_{&hosted}, generation_{generation} {
    bits_.reserve_bytes(transport::max_payload_bytes);
    const std::size_t expected_picks =
        max_events_per_snapshot + expected_flights + snapshot::first_release_player_slots;
    selection_.picks.reserve(expected_picks);
    selection_.ranks.reserve(expected_picks);
    part_starts_.reserve(256);
    selection_.pages.reserve(hosted.scene.script ? snapshot::first_release_player_slots : 0);
}

transport::Bytes Packer::welcome(snapshot::Dialect dialect, std::uint64_t seed,
                                 std::uint32_t interval, std::uint32_t echo) {
    builder_.Clear();
    const bool extended = dialect != snapshot::Dialect::first_release;
    const auto [x, y, z] = hosted_->scene.level->origin;
    const auto table = wire::CreateWelcome(
        builder_, echo, static_cast<std::uint16_t>(hosted_->scene.tick_rate),
        static_cast<std::uint16_t>(interval), seed, hosted_->fingerprint_for(dialect),
        hosted_->tuning_bytes, hosted_->tuning_hash,
        static_cast<std::uint32_t>(hosted_->bytes.size() - hosted_->tuning_bytes),
        hosted_->level_hash, x, y, z, static_cast<std::uint16_t>(dialect),
        extended ? generation_ : 0,
        extended ? static_cast<std::uint32_t>(hosted_->script.size()) : 0,
        extended ? hosted_->script_hash : 0);
    return finish(wire::CreateServerPacket(builder_, 0, table));
}

transport::Bytes Packer::chunk(snapshot::Dialect dialect, std::uint32_t index) {
    builder_.Clear();
    const transport::Bytes bytes = hosted_->chunk(index);
    const auto table =
        wire::CreateChunk(builder_, index, builder_.CreateVector(bytes.data(), bytes.size()),
                          dialect != snapshot::Dialect::first_release ? generation_ : 0);
    return finish(wire::CreateServerPacket(builder_, 0, 0, table));
}

std::size_t Packer::plan_snapshot(const Audience& audience, const Postponed& postponed) {
    Peer& peer = audience.peer;
    select_records(encoder_, audience, postponed, selection_);
    const std::span<const Pick> picks = selection_.picks;
    timing_ = peer.commands.take_timing();
    const std::size_t room = record_room_bits(peer.packed);
    part_starts_.assign(1, 0);
    std::size_t used = 0;
    PlayerTally players;
    for (std::size_t i = 0; i < picks.size(); ++i) {
        const std::size_t bits = bits_of(picks[i], i > 0 ? &picks[i - 1] : nullptr);
        if (picks[i].header.kind == snapshot::Kind::player) {
            players = {players.count + picks[i].count, players.bits + bits};
        }
        used += bits;
        if (used > room) {
            part_starts_.push_back(i);
            used = bits_of(picks[i], nullptr);
        }
    }
    players_planned_ = players;
    part_starts_.push_back(picks.size());
    return part_starts_.size() - 1;
}

transport::Bytes Packer::snapshot_part(Peer& peer, std::size_t part, transport::Time now) {
    const SnapshotCache& cache = encoder_.cache();
    const auto picks = std::span{selection_.picks}.subspan(
        part_starts_[part], part_starts_[part + 1] - part_starts_[part]);
    builder_.Clear();
    const Records records = peer.packed ? packed_records(picks) : plain_records(cache, peer, picks);

    const std::uint64_t first_event = peer.delivery.events().sent;
    const std::uint32_t sequence = peer.delivery.note(picks, cache.number(), now);

    // The fields go in from the largest to the smallest, so that none needs padding.
    wire::SnapshotBuilder table{builder_};
    table.add_tick(cache.tick());
    table.add_sequence(sequence);
    table.add_player(peer.player);
    table.add_next_command(static_cast<std::uint32_t>(peer.commands.received_until()));
    if (peer.delivery.events().sent != first_event) {
        table.add_first_event(static_cast<std::uint32_t>(first_event));
    }
    if (peer.extended()) {
        table.add_generation(generation_);
        table.add_next_message(peer.messages_taken);
    }
    table.add_packed(records.packed);
    table.add_events(records.events);
    table.add_players(records.players);
    table.add_names(records.names);
    table.add_projectiles(records.projectiles);
    table.add_props(records.props);
    table.add_props_left_view(records.props_left_view);
    table.add_messages(records.messages);
    table.add_left_view(records.left_view);
    table.add_player_details(records.player_details);
    table.add_platform_orders(records.platform_orders);
    table.add_pages(records.pages);
    table.add_event_pages(records.event_pages);
    if (part == 0) {
        table.add_timed_tick(static_cast<std::uint32_t>(timing_.tick));
        table.add_early(timing_.early);
    }
    table.add_round_trip_ms(
        static_cast<std::uint16_t>(std::min(peer.delivery.round_trip_ms() + 0.5F, 65535.0F)));
    table.add_part(static_cast<std::uint8_t>(part));
    table.add_parts(static_cast<std::uint8_t>(part_starts_.size() - 1));
    const auto finished = table.Finish();
    return finish(wire::CreateServerPacket(builder_, finished));
}

[[gnu::flatten]] Packer::Records Packer::packed_records(std::span<const Pick> picks) {
    bits_.clear();
    const std::uint8_t* const bodies = encoder_.bodies().data_at(0);
    bits_.write_up_to(8 * transport::max_payload_bytes, [&](snapshot::BitCursor& out) {
        snapshot::HeaderCoder headers;
        for (const Pick pick : picks) {
            headers.write(out, pick.header);
            out.copy(bodies + sizeof(std::uint64_t) * pick.body.first_word, pick.body.bits);
        }
        snapshot::HeaderCoder::write_end(out);
    });
    return {.packed = builder_.CreateVector(bits_.bytes().data(), bits_.bytes().size())};
}

/// An empty list is left out of the packet.
template <class Item>
auto Packer::drained(std::vector<Item>& items) {
    const auto create = [&] {
        if constexpr (std::is_scalar_v<Item> || requires(Item offset) { offset.IsNull(); }) {
            return builder_.CreateVector(items);
        } else {
            return builder_.CreateVectorOfStructs(items);
        }
    };
    const auto list = items.empty() ? decltype(create()){} : create();
    items.clear();
    return list;
}

void Packer::add_plain_event(const SnapshotCache& cache, std::uint64_t index) {
    const snapshot::TimedEvent& timed = cache.event(index);
    events_.push_back(snapshot::plain::to_wire(timed));
    if (is_scripted(timed.event.type)) {
        event_pages_.push_back(
            plain_pages_.of_event(cache.pages().book(), timed.event, cache.event_words(index)));
    }
}

Packer::Records Packer::plain_records(const SnapshotCache& cache, const Peer& peer,
                                      std::span<const Pick> picks) {
    using snapshot::Kind;
    using snapshot::plain::to_wire;
    std::uint64_t next_event = peer.delivery.events().sent;
    std::uint64_t next_piece = peer.delivery.messages().sent;
    for (const auto& [header, body, count, source] : picks) {
        if (header.kind == Kind::event) {
            add_plain_event(cache, peer.events.index_of(next_event++));
        } else if (header.kind == Kind::page) {
            pages_.push_back(source != no_slot ? plain_pages_.of_slot(cache.pages(), source)
                                               : plain_pages_.of_empty_slot(header.slot));
        } else if (header.kind == Kind::message) {
            messages_.push_back(to_wire(builder_, peer.messages.piece(next_piece), next_piece));
            ++next_piece;
        } else if (header.kind == Kind::player && source != no_slot) {
            const Avatar avatar = cache.shown(*cache.player(source));
            players_.push_back(to_wire(avatar));
            if (peer.extended()) {
                player_details_.push_back(snapshot::plain::details_to_wire(builder_, avatar));
            }
        } else if (header.kind == Kind::player && peer.slots) {
            left_view_.push_back(peer.slots->entries()[header.slot].id);
        } else if (header.kind == Kind::name) {
            const auto& [player, name] = cache.players()[source].name;
            names_.push_back(wire::CreateName(builder_, player, builder_.CreateString(name)));
        } else if (header.kind == Kind::flight) {
            projectiles_.push_back(to_wire(cache.shown(*cache.projectile(source))));
        } else if (header.kind == Kind::prop && source == no_slot) {
            props_left_view_.push_back(header.slot + 1U);
        } else if (header.kind == Kind::prop) {
            props_.push_back(to_wire(cache.props()[source].prop, source + 1U));
        } else if (header.kind == Kind::order) {
            platform_orders_.push_back(to_wire(cache.orders()[source].order));
        }
    }
    return {.events = drained(events_),
            .players = drained(players_),
            .names = drained(names_),
            .projectiles = drained(projectiles_),
            .props = drained(props_),
            .props_left_view = drained(props_left_view_),
            .messages = drained(messages_),
            .left_view = drained(left_view_),
            .player_details = drained(player_details_),
            .platform_orders = drained(platform_orders_),
            .pages = drained(pages_),
            .event_pages = drained(event_pages_)};
}

transport::Bytes Packer::finish(flatbuffers::Offset<wire::ServerPacket> packet) {
    builder_.Finish(packet);
    assert(builder_.GetSize() <= transport::max_payload_bytes);
    return flat::bytes_of(builder_);
}

}  // namespace footfall::server

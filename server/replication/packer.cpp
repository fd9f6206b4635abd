#include "server/replication/packer.hpp"

#include <cassert>

#include "proto/scene/flat.hpp"
#include "proto/snapshot/plain.hpp"

namespace footfall::server {

Packer::Packer() {
    bits_.reserve_bytes(transport::max_payload_bytes);
    const std::size_t expected_picks =
        max_events_per_snapshot + expected_flights + snapshot::max_player_slots;
    selection_.picks.reserve(expected_picks);
    selection_.ranking.reserve(expected_picks);
    part_starts_.reserve(256);
}

transport::Bytes Packer::welcome(const HostedScene& hosted, std::uint64_t seed,
                                 std::uint32_t interval, std::uint32_t echo) {
    builder_.Clear();
    const auto [x, y, z] = hosted.scene.level->origin;
    const auto table = wire::CreateWelcome(
        builder_, echo, static_cast<std::uint16_t>(hosted.scene.tick_rate),
        static_cast<std::uint16_t>(interval), seed, hosted.fingerprint, hosted.tuning_bytes,
        hosted.tuning_hash, static_cast<std::uint32_t>(hosted.bytes.size() - hosted.tuning_bytes),
        hosted.level_hash, x, y, z);
    return finish(wire::CreateServerPacket(builder_, 0, table));
}

transport::Bytes Packer::chunk(const HostedScene& hosted, std::uint32_t index) {
    builder_.Clear();
    const auto rest = std::span{hosted.bytes}.subspan(index * link::chunk_bytes);
    const auto bytes = builder_.CreateVector(rest.data(), std::min(rest.size(), link::chunk_bytes));
    const auto table = wire::CreateChunk(builder_, index, bytes);
    return finish(wire::CreateServerPacket(builder_, 0, 0, table));
}

std::size_t Packer::plan_snapshot(SnapshotCache& cache, Peer& peer, const Player* own) {
    select_records(cache, peer, own, selection_);
    const std::span<const Pick> picks = planned();
    timing_ = peer.commands.take_timing();
    const std::size_t room = record_room_bits(peer.packed);
    part_starts_.assign(1, 0);
    std::size_t used = 0;
    for (std::size_t i = 0; i < picks.size(); ++i) {
        used += bits_of(picks[i], i > 0 ? &picks[i - 1] : nullptr);
        if (used > room) {
            part_starts_.push_back(i);
            used = bits_of(picks[i], nullptr);
        }
    }
    part_starts_.push_back(picks.size());
    return part_starts_.size() - 1;
}

transport::Bytes Packer::snapshot_part(const SnapshotCache& cache, Peer& peer, std::size_t part,
                                       transport::Time now) {
    const auto picks =
        planned().subspan(part_starts_[part], part_starts_[part + 1] - part_starts_[part]);
    const std::uint64_t first_event = peer.delivery.events_sent();
    const std::uint32_t sequence = peer.delivery.open(cache.number(), now);
    for (const Pick& pick : picks) {
        peer.delivery.note(pick.header, pick.count);
    }

    builder_.Clear();
    const Records records = peer.packed
                                ? packed_records(cache, picks)
                                : plain_records(cache, picks, peer.first_event + first_event);
    // The fields go in from the largest to the smallest, so that none needs padding.
    wire::SnapshotBuilder table{builder_};
    table.add_tick(cache.tick());
    table.add_sequence(sequence);
    table.add_player(peer.player);
    table.add_next_command(static_cast<std::uint32_t>(peer.commands.received_until()));
    if (peer.delivery.events_sent() != first_event) {
        table.add_first_event(static_cast<std::uint32_t>(first_event));
    }
    table.add_packed(records.packed);
    table.add_events(records.events);
    table.add_players(records.players);
    table.add_names(records.names);
    table.add_projectiles(records.projectiles);
    table.add_props(records.props);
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

Packer::Records Packer::packed_records(const SnapshotCache& cache, std::span<const Pick> picks) {
    bits_.clear();
    snapshot::HeaderCoder headers;
    for (const Pick& pick : picks) {
        headers.write(bits_, pick.header);
        bits_.append(cache.bodies(), pick.body.first_word, pick.body.bits);
    }
    snapshot::HeaderCoder::write_end(bits_);
    return {.packed = builder_.CreateVector(bits_.bytes().data(), bits_.bytes().size())};
}

Packer::Records Packer::plain_records(const SnapshotCache& cache, std::span<const Pick> picks,
                                      std::uint64_t first_event) {
    using snapshot::Kind;
    using snapshot::plain::to_wire;
    for (const Pick& pick : picks) {
        const std::size_t slot = pick.header.slot;
        if (pick.header.kind == Kind::event) {
            events_.push_back(to_wire(cache.event(first_event++)));
        } else if (pick.header.kind == Kind::player) {
            players_.push_back(to_wire(*cache.player(slot)));
        } else if (pick.header.kind == Kind::name) {
            const auto& [player, name] = cache.players()[slot].name;
            names_.push_back(wire::CreateName(builder_, player, builder_.CreateString(name)));
        } else if (pick.header.kind == Kind::flight) {
            projectiles_.push_back(to_wire(*cache.projectile(slot)));
        } else if (pick.header.kind == Kind::prop) {
            props_.push_back(to_wire(cache.props()[slot].prop, pick.header.slot + 1U));
        }
    }
    const auto drained = [&]<class Item>(std::vector<Item>& items) {
        const auto list =
            items.empty() ? List<const Item*>{} : builder_.CreateVectorOfStructs(items);
        items.clear();
        return list;
    };
    Records records{.events = drained(events_),
                    .players = drained(players_),
                    .projectiles = drained(projectiles_),
                    .props = drained(props_)};
    if (!names_.empty()) {
        records.names = builder_.CreateVector(names_);
        names_.clear();
    }
    return records;
}

transport::Bytes Packer::finish(flatbuffers::Offset<wire::ServerPacket> packet) {
    builder_.Finish(packet);
    assert(builder_.GetSize() <= transport::max_payload_bytes);
    return flat::bytes_of(builder_);
}

}  // namespace footfall::server

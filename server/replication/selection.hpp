#pragma once

#include <vector>

#include "server/replication/peer.hpp"
#include "server/replication/snapshot_cache.hpp"

namespace footfall::server {

inline constexpr std::size_t max_events_per_snapshot = 256;
inline constexpr std::size_t max_pieces_per_snapshot = 64;
inline constexpr std::size_t max_snapshot_bytes = 128U << 10U;
/// The most that the FlatBuffer round its records adds to a payload.
inline constexpr std::size_t packed_overhead_bytes = 120;
inline constexpr std::size_t plain_overhead_bytes = 256;
/// What a datagram has for its records.
constexpr std::size_t record_room_bits(bool packed) {
    const std::size_t overhead = packed ? packed_overhead_bytes : plain_overhead_bytes;
    return 8 * (transport::max_payload_bytes - overhead) - snapshot::HeaderCoder::end_bits;
}

/// A predicting client gets the exact state of moving props that are this many metres away.
inline constexpr float exact_prop_range = 8;

inline constexpr std::uint16_t no_source = UINT16_MAX;

/// One record for one client, or all the players'. In the plain format, `body` only gives its size.
struct Pick {
    snapshot::RecordHeader header;
    EncodedRecord body;
    std::uint16_t count = 1;
    /// The cache's slot for the entity, or `no_source`. The header has the client's.
    std::uint16_t source = 0;
};

struct Selection {
    std::vector<Pick> picks;
    std::vector<Pick> pages;  ///< Working space, as is the next.
    std::vector<std::uint64_t> ranking;
};

constexpr EncodedRecord plain_body(std::size_t bytes) {
    return {.bits = static_cast<std::uint32_t>(bytes * 8)};
}

/// What a record takes in a datagram, after `previous` or at the start.
inline std::size_t bits_of(const Pick& pick, const Pick* previous) {
    return pick.body.bits +
           snapshot::HeaderCoder::size_of(
               pick.header, previous != nullptr ? std::optional{previous->header} : std::nullopt);
}

/// Replaces the picks with what the peer should be sent of the frame.
/// `own` is its player, if it has one. An event's slot counts from the next to be sent.
void select_records(SnapshotCache& cache, Peer& peer, const Player* own, Selection& selection);

}  // namespace footfall::server

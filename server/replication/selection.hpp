#pragma once

#include <vector>

#include "server/replication/interest.hpp"
#include "server/replication/record_encoder.hpp"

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

struct Selection {
    std::vector<Pick> picks;
    // Working space.
    std::vector<Pick> own_pages;
    std::vector<Pick> pages;
    std::vector<std::uint16_t> ranks;
};

/// Replaces the picks with what a client should be sent of its view. An event's slot counts from
/// the next to be sent.
void select_records(RecordEncoder& encoder, const Audience& audience, const Postponed& postponed,
                    Selection& selection);

}  // namespace footfall::server

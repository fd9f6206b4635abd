#pragma once

#include <vector>

#include "server/core/frame.hpp"
#include "server/core/peer.hpp"

namespace footfall {

inline constexpr std::size_t max_events_per_snapshot = 256;
inline constexpr std::size_t max_snapshot_bytes = 128U << 10U;
/// The most that the FlatBuffer round its records adds to a payload.
inline constexpr std::size_t packed_overhead_bytes = 104;
inline constexpr std::size_t plain_overhead_bytes = 176;
/// A predicting client gets the exact state of moving props that are this many metres away.
inline constexpr float exact_prop_range = 8;

/// One record for one client. In the plain format, `body` only gives its size.
struct Pick {
    snapshot::RecordHeader header;
    Body body;
    float urgency = 0;
};

/// What a record takes in a datagram, after `previous` or at the start.
inline std::size_t bits_of(const Pick& pick, const Pick* previous) {
    return pick.body.bits +
           snapshot::HeaderCoder::size_of(
               pick.header, previous != nullptr ? std::optional{previous->header} : std::nullopt);
}

/// Replaces `picks` with what the peer should be sent of the frame, by kind and then by slot.
/// `own` is its player, if it has one. An event's slot counts from `Ledger::events_sent`.
void select_records(Frame& frame, Peer& peer, const Player* own, std::vector<Pick>& picks);

}  // namespace footfall

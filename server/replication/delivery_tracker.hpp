#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "proto/link/acks.hpp"
#include "proto/transport/datagram.hpp"
#include "server/replication/growing_ring.hpp"
#include "server/replication/pick.hpp"

namespace footfall::server {

/// What a client's packet says that it has received.
struct Receipt {
    std::uint32_t ack = 0;
    std::uint32_t ack_bits = 0;
    transport::Time delay{};
    std::uint32_t next_event = 0;
    std::uint32_t next_message = 0;
};

/// What a client's acknowledgements have shown of the path to it, over some time.
struct LinkReport {
    std::uint32_t due = 0;      ///< Datagrams up to the newest that it has acknowledged,
    std::uint32_t arrived = 0;  ///< and how many it has.
    transport::Time least_round_trip = transport::Time::max();
};

/// What one client has been sent, and how much of that it is known to have.
class DeliveryTracker {
public:
    /// Snapshots' numbers for one slot; 0 is never.
    struct Mark {
        std::uint64_t sent = 0;
        std::uint64_t acked = 0;
        /// The first in which the slot's thing was in the client's view, or out of it, as it is
        /// now. None before is a baseline for it.
        std::uint64_t since = 0;
    };

    /// The slots from 0 up to `count`, in one snapshot.
    struct Prefix {
        std::uint64_t number = 0;
        std::size_t count = 0;
    };

    /// Items that are numbered from 0 for each client, which takes them only in order.
    struct Stream {
        std::uint64_t sent = 0;  ///< After a loss, this goes back.
        std::uint64_t most_sent = 0;
        std::uint64_t acked = 0;
        std::uint64_t went_back_after = 0;  ///< The last snapshot sent before items were repeated.
    };

    DeliveryTracker();

    /// The marks of the first `count` slots.
    std::span<Mark> marks(snapshot::Kind kind, std::size_t count);
    const Mark& mark(snapshot::RecordHeader header) const {
        return marks_[static_cast<std::size_t>(header.kind)][header.slot];
    }

    /// Players that the client has from a single snapshot. While that is all of them, their marks
    /// need be neither read nor written.
    Prefix acked_players() const { return acked_players_; }

    /// Enters a datagram of the snapshot `number`, and returns its sequence number. Its events and
    /// pieces of messages must be the next of their streams.
    std::uint32_t note(std::span<const Pick> picks, std::uint64_t number, transport::Time now);

    /// For a new scene: the client has no record and no event. Datagrams and messages count on.
    void forget_records();

    /// Whatever was never sent is ignored.
    void acknowledge(const Receipt& receipt, transport::Time arrived);

    /// Of what the next acknowledgement and the next datagram will need.
    void prefetch_marks() const;

    const Stream& events() const { return events_; }
    const Stream& messages() const { return messages_; }

    float round_trip_ms() const { return round_trip_ms_; }
    float loss() const { return acks_.loss(); }
    /// Since the last call.
    LinkReport take_report() { return std::exchange(report_, {}); }

private:
    /// Records of one kind among 64 slots.
    struct Block {
        std::uint64_t slots = 0;
        std::uint16_t first_slot = 0;
        snapshot::Kind kind = snapshot::Kind::own;
    };

    struct Datagram {
        std::uint64_t number = 0;
        transport::Time sent_at{};
        std::uint64_t first_block = 0;
        std::uint32_t blocks = 0;
        std::uint16_t players = 0;      ///< How many slots from 0 it has with no gap.
        bool has_all_players = false;   ///< As one pick, and so in no block.
        std::uint64_t events_sent = 0;  ///< With this one, as is the next.
        std::uint64_t messages_sent = 0;
    };

    bool remembers(std::uint32_t sequence) const;
    Datagram& datagram(std::uint32_t sequence) { return datagrams_[sequence]; }
    /// Marks as sent the first picks that fit in one block, and removes them from the span.
    Block take_block(std::span<const Pick>& picks, std::uint64_t number);
    void credit(const Datagram& arrived);
    void time_round_trip(transport::Time sample);

    std::array<std::vector<Mark>, snapshot::kind_count> marks_;
    Prefix sent_players_;
    Prefix acked_players_;
    bool marks_lag_ = false;  ///< Those two stand in for marks until `marks` is next called.
    std::uint64_t block_count_ = 0;
    std::uint32_t sequence_ = 0;  ///< Of the last datagram.
    link::AckWindow acks_;
    float round_trip_ms_ = 0;
    LinkReport report_;

    Stream events_;
    Stream messages_;

    GrowingRing<Datagram> datagrams_{8, 256};  ///< By sequence number.
    GrowingRing<Block> blocks_{32, 2048};
};

/// Whether a client may lack what a slot in its view has held since the snapshot `changed`.
constexpr bool is_news(std::uint64_t changed, const DeliveryTracker::Mark& mark) {
    return std::max(changed, mark.since) > mark.acked;
}

/// Whether it may still think that a slot is in its view. One that never had it need not be told.
constexpr bool lingers(const DeliveryTracker::Mark& mark) {
    return mark.since > mark.acked && mark.sent != 0;
}

}  // namespace footfall::server

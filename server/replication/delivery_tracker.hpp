#pragma once

#include <array>
#include <span>
#include <vector>

#include "proto/link/acks.hpp"
#include "proto/snapshot/record.hpp"
#include "proto/transport/datagram.hpp"

namespace footfall::server {

/// What a client's packet says that it has received.
struct Receipt {
    std::uint32_t ack = 0;
    std::uint32_t ack_bits = 0;
    transport::Time delay{};
    std::uint32_t next_event = 0;
    std::uint32_t next_message = 0;
};

/// What one client has been sent, and how much of that it is known to have.
class DeliveryTracker {
public:
    /// Snapshots' numbers for one slot; 0 is never.
    struct Mark {
        std::uint64_t sent = 0;
        std::uint64_t acked = 0;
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
    std::span<const Mark> marks(snapshot::Kind kind, std::size_t count);
    const Mark& mark(snapshot::RecordHeader header) const {
        return marks_[static_cast<std::size_t>(header.kind)][header.slot];
    }

    /// Players that the client has from a single snapshot. While that is all of them, their marks
    /// need be neither read nor written.
    Prefix acked_players() const { return acked_players_; }

    /// Starts a datagram of the snapshot `number`, and returns its sequence number.
    std::uint32_t open(std::uint64_t number, transport::Time now);
    /// Adds a record to it, or `count` players' from slot 0. An event or a piece of a message
    /// must be the next of its stream.
    void note(snapshot::RecordHeader header, std::size_t count);

    /// For a new scene: the client has no record and no event. Datagrams and messages count on.
    void forget_records();

    /// Whatever was never sent is ignored.
    void acknowledge(const Receipt& receipt, transport::Time arrived);

    const Stream& events() const { return events_; }
    const Stream& messages() const { return messages_; }

    float round_trip_ms() const { return round_trip_ms_; }
    float loss() const { return acks_.loss(); }

private:
    /// Records of one kind in consecutive slots.
    struct Run {
        snapshot::Kind kind = snapshot::Kind::own;
        std::uint16_t first = 0;
        std::uint16_t end = 0;
    };

    struct Datagram {
        std::uint64_t number = 0;
        transport::Time sent_at{};
        std::uint64_t first_run = 0;
        std::uint64_t end_run = 0;
        std::uint64_t events_sent = 0;  ///< With this one, as is the next.
        std::uint64_t messages_sent = 0;
    };

    bool remembers(std::uint32_t sequence) const;
    Datagram& datagram(std::uint32_t sequence) { return datagrams_[sequence % datagrams_.size()]; }
    void credit(const Datagram& arrived);

    std::array<std::vector<Mark>, snapshot::kind_count> marks_;
    Prefix sent_players_;  ///< These two stand in for marks until `marks` is next called.
    Prefix acked_players_;
    std::uint64_t run_count_ = 0;
    std::uint32_t sequence_ = 0;  ///< Of the last datagram.
    link::AckWindow acks_;
    float round_trip_ms_ = 0;

    Stream events_;
    Stream messages_;

    std::array<Datagram, 256> datagrams_;  ///< By sequence number, in a ring.
    std::array<Run, 2048> runs_;           ///< A ring.
};

/// Whether a client may lack what a slot has held since the snapshot `changed`. One that never had
/// a slot need not hear that it is empty.
constexpr bool is_news(std::uint64_t changed, bool empty, DeliveryTracker::Mark mark) {
    return changed > mark.acked && !(empty && mark.sent == 0);
}

}  // namespace footfall::server

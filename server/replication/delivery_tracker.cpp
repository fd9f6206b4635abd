#include "server/replication/delivery_tracker.hpp"

#include <bit>

#include "server/replication/snapshot_cache.hpp"

namespace footfall::server {
namespace {

std::uint64_t count_one_sent(DeliveryTracker::Stream& stream) {
    stream.most_sent = std::max(stream.most_sent, ++stream.sent);
    return stream.sent;
}

/// `next` is the low bits of how many items the client says that it has taken.
void count_taken(DeliveryTracker::Stream& stream, std::uint32_t next) {
    const std::uint32_t taken = next - static_cast<std::uint32_t>(stream.acked);
    if (taken <= stream.most_sent - stream.acked) {
        stream.acked += taken;
        stream.sent = std::max(stream.sent, stream.acked);
    }
}

}  // namespace

DeliveryTracker::DeliveryTracker() {
    marks_[static_cast<std::size_t>(snapshot::Kind::flight)].reserve(expected_flights);
}

std::span<const DeliveryTracker::Mark> DeliveryTracker::marks(snapshot::Kind kind,
                                                              std::size_t count) {
    std::vector<Mark>& all = marks_[static_cast<std::size_t>(kind)];
    all.resize(std::max(all.size(), count));
    if (kind == snapshot::Kind::player) {
        for (Mark& player : std::span{all}.first(sent_players_.count)) {
            player.sent = std::max(player.sent, sent_players_.number);
        }
        for (Mark& player : std::span{all}.first(acked_players_.count)) {
            player.acked = std::max(player.acked, acked_players_.number);
        }
    }
    return std::span{all}.first(count);
}

std::uint32_t DeliveryTracker::open(std::uint64_t number, transport::Time now) {
    datagram(++sequence_) = {number, now, run_count_, run_count_, events_.sent, messages_.sent};
    return sequence_;
}

void DeliveryTracker::note(snapshot::RecordHeader header, std::size_t count) {
    Datagram& current = datagram(sequence_);
    if (header.kind == snapshot::Kind::event) {
        current.events_sent = count_one_sent(events_);
        return;
    }
    if (header.kind == snapshot::Kind::message) {
        current.messages_sent = count_one_sent(messages_);
        return;
    }
    if (count > 1) {
        sent_players_ = {current.number, count};
    } else {
        marks_[static_cast<std::size_t>(header.kind)][header.slot].sent = current.number;
    }
    Run& last = runs_[(run_count_ - 1) % runs_.size()];
    if (current.first_run != run_count_ && last.kind == header.kind && last.end == header.slot) {
        ++last.end;
        return;
    }
    runs_[run_count_ % runs_.size()] = {header.kind, header.slot,
                                        static_cast<std::uint16_t>(header.slot + count)};
    current.end_run = ++run_count_;
}

void DeliveryTracker::forget_records() {
    for (std::vector<Mark>& marks : marks_) {
        marks.clear();
    }
    sent_players_ = acked_players_ = {};
    datagrams_ = {};
    events_ = {};
    messages_.sent = messages_.acked;
}

void DeliveryTracker::acknowledge(const Receipt& receipt, transport::Time arrived) {
    count_taken(events_, receipt.next_event);
    count_taken(messages_, receipt.next_message);
    if (!remembers(receipt.ack)) {
        return;
    }
    const std::uint32_t news = acks_.merge(receipt.ack, receipt.ack_bits);
    for (std::uint32_t left = news; left != 0; left &= left - 1) {
        if (const std::uint32_t acked = receipt.ack - std::countr_zero(left); remembers(acked)) {
            credit(datagram(acked));
        }
    }
    if ((news & 1U) == 0) {
        return;
    }
    const Datagram& newest = datagram(receipt.ack);
    const std::chrono::duration<float, std::milli> sample =
        std::max(arrived - newest.sent_at - receipt.delay, transport::Time{});
    round_trip_ms_ += (sample.count() - round_trip_ms_) * (round_trip_ms_ < 0.01F ? 1 : 0.1F);
    // The client has thrown away all that followed a lost item.
    const auto repeat_if_lost = [&](Stream& stream, std::uint64_t sent_by_then) {
        if (sent_by_then > stream.acked && newest.number > stream.went_back_after) {
            stream.sent = stream.acked;
            stream.went_back_after = datagram(sequence_).number;
        }
    };
    repeat_if_lost(events_, newest.events_sent);
    repeat_if_lost(messages_, newest.messages_sent);
}

bool DeliveryTracker::remembers(std::uint32_t sequence) const {
    return sequence_ - sequence < datagrams_.size() &&
           datagrams_[sequence % datagrams_.size()].number != 0;
}

void DeliveryTracker::credit(const Datagram& arrived) {
    if (run_count_ - arrived.first_run > runs_.size()) {
        return;
    }
    for (std::uint64_t i = arrived.first_run; i < arrived.end_run; ++i) {
        const Run& run = runs_[i % runs_.size()];
        if (run.kind == snapshot::Kind::player && run.first == 0 &&
            run.end >= acked_players_.count && arrived.number > acked_players_.number) {
            acked_players_ = {arrived.number, run.end};
            continue;
        }
        std::vector<Mark>& all = marks_[static_cast<std::size_t>(run.kind)];
        for (std::size_t slot = run.first; slot < run.end; ++slot) {
            all[slot].acked = std::max(all[slot].acked, arrived.number);
        }
    }
}

}  // namespace footfall::server

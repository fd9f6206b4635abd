#include "server/replication/delivery_tracker.hpp"

#include <bit>

#include "server/replication/prefetch.hpp"
#include "server/replication/snapshot_cache.hpp"

namespace footfall::server {
namespace {

void count_one_sent(DeliveryTracker::Stream& stream) {
    stream.most_sent = std::max(stream.most_sent, ++stream.sent);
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

std::span<DeliveryTracker::Mark> DeliveryTracker::marks(snapshot::Kind kind, std::size_t count) {
    std::vector<Mark>& all = marks_[static_cast<std::size_t>(kind)];
    if (all.size() < count) {
        all.resize(count);
    }
    if (kind == snapshot::Kind::player && std::exchange(marks_lag_, false)) {
        for (Mark& player : std::span{all}.first(sent_players_.count)) {
            player.sent = std::max(player.sent, sent_players_.number);
        }
        for (Mark& player : std::span{all}.first(acked_players_.count)) {
            player.acked = std::max(player.acked, acked_players_.number);
        }
    }
    return std::span{all}.first(count);
}

std::uint32_t DeliveryTracker::note(std::span<const Pick> picks, std::uint64_t number,
                                    transport::Time now) {
    using snapshot::Kind;
    // Twice what is on its way, since acknowledgements come out of order.
    const std::uint32_t unheard = sequence_ - acks_.newest();
    datagrams_.make_room(2 * (std::uint64_t{unheard} + 2), std::uint64_t{sequence_} + 1);
    const std::uint64_t oldest_block =
        datagrams_[sequence_ - std::min<std::uint64_t>(unheard, datagrams_.size() - 1)].first_block;
    Datagram sent{number, now, block_count_};
    while (!picks.empty()) {
        const Pick& pick = picks.front();
        const Kind kind = pick.header.kind;
        if (kind == Kind::event || kind == Kind::message) {
            count_one_sent(kind == Kind::event ? events_ : messages_);
            picks = picks.subspan(1);
        } else if (pick.count > 1) {
            sent_players_ = {number, pick.count};
            sent.players = pick.count;
            sent.has_all_players = marks_lag_ = true;
            picks = picks.subspan(1);
        } else {
            const Block block = take_block(picks, number);
            if (kind == Kind::player && block.first_slot == sent.players) {
                sent.players =
                    static_cast<std::uint16_t>(sent.players + std::countr_one(block.slots));
            }
            blocks_.make_room(2 * (block_count_ + 1 - oldest_block), block_count_);
            blocks_[block_count_++] = block;
        }
    }
    sent.blocks = static_cast<std::uint32_t>(block_count_ - sent.first_block);
    sent.events_sent = events_.sent;
    sent.messages_sent = messages_.sent;
    datagram(++sequence_) = sent;
    return sequence_;
}

DeliveryTracker::Block DeliveryTracker::take_block(std::span<const Pick>& picks,
                                                   std::uint64_t number) {
    const snapshot::RecordHeader first = picks.front().header;
    const std::size_t word = first.slot / SlotSet::word_slots;
    Mark* const all = marks_[static_cast<std::size_t>(first.kind)].data();
    std::uint64_t slots = 0;
    std::size_t count = 0;
    for (const Pick& pick : picks) {
        if (pick.header.kind != first.kind || pick.header.slot / SlotSet::word_slots != word) {
            break;
        }
        all[pick.header.slot].sent = number;
        slots |= SlotSet::bit_of(pick.header.slot);
        ++count;
    }
    picks = picks.subspan(count);
    return {slots, static_cast<std::uint16_t>(word * SlotSet::word_slots), first.kind};
}

void DeliveryTracker::forget_records() {
    for (std::vector<Mark>& marks : marks_) {
        marks.clear();
    }
    sent_players_ = acked_players_ = {};
    datagrams_.clear();
    block_count_ = 0;
    events_ = {};
    messages_.sent = messages_.acked;
}

void DeliveryTracker::acknowledge(const Receipt& receipt, transport::Time arrived) {
    count_taken(events_, receipt.next_event);
    count_taken(messages_, receipt.next_message);
    if (!remembers(receipt.ack)) {
        return;
    }
    const std::uint32_t newest_before = acks_.newest();
    const std::uint32_t news = acks_.merge(receipt.ack, receipt.ack_bits);
    report_.due += acks_.newest() - newest_before;
    for (std::uint32_t left = news; left != 0; left &= left - 1) {
        if (const std::uint32_t acked = receipt.ack - std::countr_zero(left); remembers(acked)) {
            credit(datagram(acked));
        }
        ++report_.arrived;
    }
    if ((news & 1U) == 0) {
        return;
    }
    const Datagram& newest = datagram(receipt.ack);
    time_round_trip(std::max(arrived - newest.sent_at - receipt.delay, transport::Time{}));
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

void DeliveryTracker::prefetch_marks() const {
    for (const std::uint32_t sequence : {acks_.newest() + 1, sequence_, sequence_ + 1}) {
        prefetch(&datagrams_[sequence]);
    }
    prefetch(&blocks_[block_count_ - 1]);
    prefetch(&blocks_[block_count_ + 3]);
    constexpr std::size_t most_bytes = 256;
    using snapshot::Kind;
    for (const Kind kind : {Kind::own, Kind::player, Kind::flight, Kind::prop}) {
        if (kind != Kind::player || !marks_lag_) {
            prefetch(marks_[static_cast<std::size_t>(kind)], most_bytes);
        }
    }
}

bool DeliveryTracker::remembers(std::uint32_t sequence) const {
    return sequence_ - sequence < datagrams_.size() && datagrams_[sequence].number != 0;
}

void DeliveryTracker::time_round_trip(transport::Time sample) {
    const float milliseconds = std::chrono::duration<float, std::milli>{sample}.count();
    round_trip_ms_ += (milliseconds - round_trip_ms_) * (round_trip_ms_ < 0.01F ? 1 : 0.1F);
    report_.least_round_trip = std::min(report_.least_round_trip, sample);
}

void DeliveryTracker::credit(const Datagram& arrived) {
    if (block_count_ - arrived.first_block > blocks_.size()) {
        return;
    }
    if (arrived.players > 0 && arrived.players >= acked_players_.count &&
        arrived.number > acked_players_.number) {
        acked_players_ = {arrived.number, arrived.players};
        marks_lag_ = marks_lag_ || arrived.has_all_players;
    }
    const std::uint64_t number = arrived.number;
    for (std::uint64_t i = 0; i < arrived.blocks; ++i) {
        const Block& block = blocks_[arrived.first_block + i];
        Mark* const all = marks_[static_cast<std::size_t>(block.kind)].data();
        for_each_bit(block.slots, block.first_slot, [&](std::size_t slot) {
            all[slot].acked = std::max(all[slot].acked, number);
        });
    }
}

}  // namespace footfall::server

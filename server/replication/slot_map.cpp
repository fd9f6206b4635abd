#include "server/replication/slot_map.hpp"

namespace footfall::server {

SlotMap::SlotMap(std::size_t limit, bool awaits_leaving)
    : limit_{limit}, awaits_leaving_{awaits_leaving} {
    entries_.reserve(SlotSet::word_slots);
}

void SlotMap::adopt(const SnapshotCache& cache, DeliveryTracker& delivery) {
    const auto players = cache.players().first(std::min(cache.players().size(), limit_));
    const auto marks = delivery.marks(snapshot::Kind::player, players.size());
    in_view_.fit(players.size());
    unnamed_.fit(players.size());
    for (std::size_t i = 0; i < players.size(); ++i) {
        const auto slot = static_cast<std::uint16_t>(i);
        entries_.push_back({players[i].id, slot, players[i].id != 0});
        slots_.push_back(slot);
        marks[i].since = players[i].changed;
        in_view_.add_if(players[i].id != 0, i);
        unnamed_.add(i);
    }
}

bool SlotMap::can_return(const SnapshotCache& cache, std::size_t source) const {
    if (slots_[source] >= entries_.size()) {
        return false;
    }
    const Entry& entry = entries_[slots_[source]];
    return entry.source == source && entry.id == cache.players()[source].id;
}

void SlotMap::enter(const SnapshotCache& cache, std::size_t source, std::size_t slot,
                    DeliveryTracker& delivery) {
    entries_.resize(std::max(entries_.size(), slot + 1));
    entries_[slot] = {cache.players()[source].id, static_cast<std::uint16_t>(source), true};
    slots_[source] = static_cast<std::uint16_t>(slot);
    in_view_.add(source);
    unnamed_.fit(entries_.size());
    unnamed_.add(slot);
    delivery.marks(snapshot::Kind::player, entries_.size())[slot].since = cache.number();
}

void SlotMap::follow(const SnapshotCache& cache, const SlotSet& wanted, DeliveryTracker& delivery) {
    slots_.resize(cache.players().size(), no_slot);
    in_view_.fit(slots_.size());
    const SlotSet& taken = cache.player_census().taken;
    bool has_newcomers = false;
    for (std::size_t i = 0; i < in_view_.words(); ++i) {
        const std::size_t first = i * SlotSet::word_slots;
        const std::uint64_t staying = in_view_.word(i) & wanted.word(i) & ~taken.word(i);
        for_each_bit(in_view_.word(i) & ~staying, first, [&](std::size_t source) {
            entries_[slots_[source]].in_view = false;
            delivery.marks(snapshot::Kind::player, entries_.size())[slots_[source]].since =
                cache.number();
        });
        in_view_.set_word(i, staying);
        for_each_bit(wanted.word(i) & ~staying, first, [&](std::size_t source) {
            if (can_return(cache, source)) {
                enter(cache, source, slots_[source], delivery);
            } else {
                has_newcomers = true;
            }
        });
    }
    if (has_newcomers) {
        seat_newcomers(cache, wanted, delivery);
    }
}

void SlotMap::seat_newcomers(const SnapshotCache& cache, const SlotSet& wanted,
                             DeliveryTracker& delivery) {
    const auto is_taken = [&](std::size_t slot) {
        const Entry& entry = entries_[slot];
        return entry.in_view || (awaits_leaving_ && entry.id != 0 &&
                                 lingers(delivery.mark({snapshot::Kind::player, 0,
                                                        static_cast<std::uint16_t>(slot)})));
    };
    std::size_t free = 0;
    wanted.for_each([&](std::size_t source) {
        if (in_view_.has(source)) {
            return;
        }
        while (free < entries_.size() && is_taken(free)) {
            ++free;
        }
        if (free < limit_) {
            enter(cache, source, free, delivery);
        }
    });
}

}  // namespace footfall::server

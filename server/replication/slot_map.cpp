#include "server/replication/slot_map.hpp"

namespace footfall::server {

void SlotMap::adopt(const SnapshotCache& cache, std::size_t limit) {
    const auto players = cache.players();
    for (std::size_t i = 0; i < std::min(players.size(), limit); ++i) {
        const auto slot = static_cast<std::uint16_t>(i);
        entries_.push_back({players[i].id, slot, players[i].id != 0, players[i].changed});
        slots_.push_back(slot);
    }
}

std::optional<std::size_t> SlotMap::slot_of(const SnapshotCache& cache, std::size_t source) const {
    if (source >= slots_.size() || slots_[source] >= entries_.size()) {
        return std::nullopt;
    }
    const Entry& entry = entries_[slots_[source]];
    const bool same = entry.source == source && entry.id == cache.players()[source].id;
    return same ? std::optional<std::size_t>{slots_[source]} : std::nullopt;
}

bool SlotMap::shows(const SnapshotCache& cache, std::size_t source) const {
    const std::optional<std::size_t> slot = slot_of(cache, source);
    return slot && entries_[*slot].in_view;
}

void SlotMap::follow(const SnapshotCache& cache, std::span<const std::uint16_t> wanted,
                     std::size_t limit, std::span<const DeliveryTracker::Mark> marks) {
    slots_.resize(cache.players().size());
    kept_.assign(entries_.size(), 0);
    for (const std::uint16_t source : wanted) {
        if (const std::optional<std::size_t> slot = slot_of(cache, source)) {
            kept_[*slot] = 1;
        }
    }
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        if (Entry& entry = entries_[i]; entry.in_view != (kept_[i] != 0)) {
            entry.in_view = !entry.in_view;
            entry.changed = cache.number();
        }
    }

    const auto is_taken = [&](std::size_t slot) {
        const Entry& entry = entries_[slot];
        return entry.in_view ||
               (slot < marks.size() && entry.id != 0 && is_news(entry.changed, true, marks[slot]));
    };
    std::size_t free = 0;
    for (const std::uint16_t source : wanted) {
        if (shows(cache, source)) {
            continue;
        }
        while (free < entries_.size() && is_taken(free)) {
            ++free;
        }
        if (free == limit) {
            return;
        }
        entries_.resize(std::max(entries_.size(), free + 1));
        entries_[free] = {cache.players()[source].id, source, true, cache.number()};
        slots_[source] = static_cast<std::uint16_t>(free);
    }
}

}  // namespace footfall::server

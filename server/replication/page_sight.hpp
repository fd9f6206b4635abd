#pragma once

#include <optional>
#include <vector>

#include "server/replication/delivery_tracker.hpp"
#include "server/replication/page_cache.hpp"

namespace footfall::server {

/// `own` is null for a spectator.
inline Allegiance allegiance_of(const Player* own) {
    return own != nullptr ? Allegiance{own->id, own->team} : Allegiance{};
}

/// Which of a `PageCache`'s slots one client may see. This is the one place that applies a field's
/// visibility: a page that it does not show is never encoded for the client.
class PageSight {
public:
    /// Starts a snapshot.
    void look(std::size_t slots, Allegiance viewer) {
        entries_.resize(slots);
        if (viewer.player != viewer_.player || viewer.team != viewer_.team) {
            viewer_ = viewer;
            for (Entry& entry : entries_) {
                entry.settled = 0;
            }
        }
    }

    /// The record that the client needs for a slot in the snapshot `number`, if it needs one.
    std::optional<snapshot::PageForm> need(std::size_t index, const PageCache::Slot& slot,
                                           DeliveryTracker::Mark mark, std::uint64_t number) {
        using snapshot::PageForm;
        Entry& entry = entries_[index];
        if (slot.touched <= entry.settled) {
            return std::nullopt;
        }
        const bool shown = slot.page != nullptr && may_see(slot.visible, slot.owner, viewer_);
        if (shown != entry.shown || (shown && slot.taken > entry.since)) {
            entry = {.since = number, .shown = shown};
        }
        if (!shown && is_news(entry.since, true, mark)) {
            return slot.page != nullptr ? PageForm::hidden : PageForm::gone;
        }
        if (shown && mark.acked < entry.since) {
            return PageForm::whole;
        }
        if (shown && mark.acked < slot.changed) {
            return PageForm::changes;
        }
        entry.settled = number;
        return std::nullopt;
    }

    bool shows(std::size_t index) const { return entries_[index].shown; }

private:
    struct Entry {
        std::uint64_t settled = 0;  ///< The last snapshot in which the client needed nothing.
        std::uint64_t since = 0;    ///< The first in which it was shown this page, or none.
        bool shown = false;
    };

    Allegiance viewer_;
    std::vector<Entry> entries_;
};

}  // namespace footfall::server

#pragma once

#include <optional>

#include "server/replication/delivery_tracker.hpp"
#include "server/replication/page_cache.hpp"
#include "server/replication/watchlist.hpp"

namespace footfall::server {

/// `own` is null for a spectator.
inline Allegiance allegiance_of(const Player* own) {
    return own != nullptr ? Allegiance{own->id, own->team} : Allegiance{};
}

/// Which of a `PageCache`'s slots one client may see. This is the one place that applies a field's
/// visibility: a page that it does not show is never encoded for the client.
class PageSight {
public:
    /// Starts a snapshot, in which the holders of the pages `near` are in the client's view.
    void look(const PageCache& cache, const SlotSet& near, Allegiance viewer) {
        shown_.fit(cache.slots().size());
        watched_.follow(near, cache.census().changed, [](std::size_t /*slot*/) {});
        if (viewer.player != viewer_.player || viewer.team != viewer_.team) {
            viewer_ = viewer;
            watched_.unsettle();
        }
    }

    /// Calls `needed` with each slot for which the client needs a record in the snapshot `number`,
    /// and with that record's form.
    template <class Needed>
    void review(const PageCache& cache, std::span<DeliveryTracker::Mark> marks,
                std::uint64_t number, Needed needed) {
        watched_.review([&](std::size_t index) {
            const auto form = need(index, cache.slots()[index], marks[index], number);
            if (form) {
                needed(index, *form);
            }
            return form.has_value();
        });
    }

    const SlotSet& near() const { return watched_.in_view(); }

private:
    std::optional<snapshot::PageForm> need(std::size_t index, const PageCache::Slot& slot,
                                           DeliveryTracker::Mark& mark, std::uint64_t number) {
        using snapshot::PageForm;
        const bool shown = near().has(index) && may_see(slot.visible, slot.owner, viewer_);
        if (shown != shown_.has(index) || (shown && slot.taken > mark.since)) {
            mark.since = number;
            shown_.remove(index);
            shown_.add_if(shown, index);
        }
        if (!shown && lingers(mark)) {
            return slot.page != nullptr ? PageForm::hidden : PageForm::gone;
        }
        if (shown && is_news(slot.changed, mark)) {
            return mark.acked < mark.since ? PageForm::whole : PageForm::changes;
        }
        return std::nullopt;
    }

    Allegiance viewer_;
    Watchlist watched_;
    SlotSet shown_;
};

}  // namespace footfall::server

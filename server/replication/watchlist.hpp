#pragma once

#include "server/replication/prefetch.hpp"
#include "server/replication/slot_set.hpp"

namespace footfall::server {

/// Which slots of one kind are in a client's view, and which of them it may need to be told of. A
/// snapshot then costs what has changed near the client, however large the world is.
class Watchlist {
public:
    /// Turns to a snapshot in which the slots `now` are in view. Calls `crossed` with each slot
    /// that has entered or left.
    template <class Crossed>
    void follow(const SlotSet& now, const SlotSet& changed, Crossed crossed) {
        in_view_.fit(now.room());
        pending_.fit(now.room());
        for (std::size_t i = 0; i < in_view_.words(); ++i) {
            const std::uint64_t crossing = in_view_.word(i) ^ now.word(i);
            for_each_bit(crossing, i * SlotSet::word_slots, crossed);
            pending_.set_word(i, pending_.word(i) | crossing | (changed.word(i) & now.word(i)));
            in_view_.set_word(i, now.word(i));
            is_settled_ = is_settled_ && pending_.word(i) == 0;
        }
    }

    /// As if all that is in view had changed.
    void unsettle() {
        follow(in_view_, in_view_, [](std::size_t /*slot*/) {});
    }

    /// Asks `is_pending` of each slot that may be, and no more of those that are not.
    template <class IsPending>
    void review(IsPending is_pending) {
        is_settled_ = true;
        pending_.for_each([&](std::size_t slot) {
            if (is_pending(slot)) {
                is_settled_ = false;
            } else {
                pending_.remove(slot);
            }
        });
    }

    void prefetch_sets() const {
        if (in_view_.words() > 0) {
            prefetch(in_view_.data());
            prefetch(pending_.data());
        }
    }

    bool is_settled() const { return is_settled_; }
    const SlotSet& in_view() const { return in_view_; }

private:
    bool is_settled_ = true;
    SlotSet in_view_;
    SlotSet pending_;
};

}  // namespace footfall::server

#pragma once

#include <vector>

#include "server/replication/interest_index.hpp"
#include "server/replication/peer.hpp"

namespace footfall::server {

/// One client's part in one snapshot.
struct Audience {
    Peer& peer;
    std::uint16_t own_slot = no_slot;  ///< In the cache.
    const Player* own = nullptr;       ///< Null for a spectator.

    Audience(const SnapshotCache& cache, Peer& client)
        : peer{client},
          own_slot{cache.slot_of(client.player)},
          own{own_slot != no_slot ? cache.player(own_slot) : nullptr} {}
};

/// What of a client's view is so far away that it need not be in this snapshot. The slots are the
/// session's.
struct Postponed {
    SlotSet players;
    SlotSet props;
    SlotSet pages;
    /// A player that has waited this many snapshots is sent all the same.
    std::uint64_t longest_wait = 0;
    /// Whether things can leave and enter the view while they exist.
    bool is_limited = false;
};

/// Decides what is in each client's view. Each thread that packs has its own.
class InterestFilter {
public:
    /// Brings the peer's view and its event queue up to the snapshot that the cache has captured.
    /// `index` is null if every client is told of everything. The result lasts until the next call.
    const Postponed& apply(const SnapshotCache& cache, const InterestIndex* index,
                           const Audience& audience);
    /// Does that for the event queue alone, for a client that has no view yet.
    void offer_events(const SnapshotCache& cache, const InterestIndex* index,
                      const Audience& audience);

private:
    class Survey;

    void show_everything(const SnapshotCache& cache, const Audience& audience);
    void map_players(const SnapshotCache& cache, const Audience& audience);
    void keep_nearest(const SnapshotCache& cache, const Audience& audience, std::size_t limit);

    Postponed postponed_;
    // Working space.
    SlotSet players_;  ///< Those that the client should have.
    SlotSet others_;   ///< Likewise, for each other kind in turn.
    SlotSet pages_;
    SlotSet waiting_;
    SlotSet known_;
    SlotSet exempt_;
    SlotSet near_;
    SlotSet midway_;
    std::vector<std::uint8_t> rings_;  ///< By slot: a bit for each distance that it is within.
    std::vector<std::uint64_t> ranking_;
};

}  // namespace footfall::server

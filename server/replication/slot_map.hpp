#pragma once

#include <span>
#include <vector>

#include "server/replication/delivery_tracker.hpp"
#include "server/replication/snapshot_cache.hpp"

namespace footfall::server {

/// Gives the players that one client sees slots of its own. Only a record's header holds the slot,
/// so the bodies are still shared. A client that sees everyone has no map, and uses the session's
/// slots.
class SlotMap {
public:
    struct Entry {
        PlayerId id = 0;           ///< Of the last player to have the slot.
        std::uint16_t source = 0;  ///< That player's slot in the session.
        bool in_view = false;
    };

    /// The client has slots below `limit`. If `awaits_leaving`, one that has been left is not given
    /// to another player until the client knows of that.
    SlotMap(std::size_t limit, bool awaits_leaving);

    /// Starts from what a client has been sent in the session's slots.
    void adopt(const SnapshotCache& cache, DeliveryTracker& delivery);

    /// Makes the session's slots `wanted`, and no others, the ones in view. A player for which
    /// there is no slot waits.
    void follow(const SnapshotCache& cache, const SlotSet& wanted, DeliveryTracker& delivery);

    /// The session's slots.
    const SlotSet& in_view() const { return in_view_; }
    /// By the client's slot.
    std::span<const Entry> entries() const { return entries_; }
    /// The client's slots whose names it may lack. Remove those that it is found to have.
    SlotSet& unnamed() { return unnamed_; }

private:
    /// Whether the player in `source` had a slot before, which no other has taken since.
    bool can_return(const SnapshotCache& cache, std::size_t source) const;
    void enter(const SnapshotCache& cache, std::size_t source, std::size_t slot,
               DeliveryTracker& delivery);
    void seat_newcomers(const SnapshotCache& cache, const SlotSet& wanted,
                        DeliveryTracker& delivery);

    std::size_t limit_;
    bool awaits_leaving_;
    SlotSet in_view_;
    SlotSet unnamed_;
    std::vector<Entry> entries_;
    std::vector<std::uint16_t> slots_;  ///< By the session's slot: the client's that it last had.
};

}  // namespace footfall::server

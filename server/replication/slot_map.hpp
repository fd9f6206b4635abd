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
        /// The first snapshot in which the slot was as it is now. None before is a baseline for it.
        std::uint64_t changed = 0;
    };

    /// Starts from what a client has been sent in the session's slots.
    void adopt(const SnapshotCache& cache, std::size_t limit);

    /// Makes the session's slots `wanted`, and no others, the ones in view. A slot that has been
    /// left is not given to another player until `marks` show that the client knows of that; pass
    /// none to give it at once. A player for which there is no slot below `limit` waits.
    void follow(const SnapshotCache& cache, std::span<const std::uint16_t> wanted,
                std::size_t limit, std::span<const DeliveryTracker::Mark> marks);

    /// Whether the player in one of the session's slots is in view.
    bool shows(const SnapshotCache& cache, std::size_t source) const;

    std::span<const Entry> entries() const { return entries_; }

private:
    /// The slot that the player in `source` has or last had, if no other has taken it since.
    std::optional<std::size_t> slot_of(const SnapshotCache& cache, std::size_t source) const;

    std::vector<Entry> entries_;        ///< By the client's slot.
    std::vector<std::uint16_t> slots_;  ///< By the session's slot: the client's that it last had.
    std::vector<std::uint8_t> kept_;    ///< Working space, as `entries_`.
};

}  // namespace footfall::server

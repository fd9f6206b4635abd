#pragma once

#include <functional>
#include <vector>

#include "sim/state/world.hpp"

namespace footfall::server {

/// What each client may be told of. `viewer` is its player, or null for a spectator. A function
/// that is not set allows everything, and costs nothing.
struct Interest {
    /// Asked for each snapshot. A client always sees its own player.
    std::function<bool(const Player* viewer, const Player& other)> sees;
    /// Asked once for each event.
    std::function<bool(const Player* viewer, const Event& event)> hears;
};

class SnapshotCache;
struct Peer;

/// Decides which players and events each client gets.
class InterestFilter {
public:
    explicit InterestFilter(Interest interest) : interest_{std::move(interest)} {}

    /// Brings the peer's slot map and event queue up to the snapshot that the cache has captured.
    void apply(const SnapshotCache& cache, Peer& peer, const Player* own);
    /// Does that for the event queue alone.
    void offer_events(const SnapshotCache& cache, Peer& peer, const Player* own) const;

private:
    void map_players(const SnapshotCache& cache, Peer& peer, const Player* own, std::size_t limit);
    void keep_nearest(const SnapshotCache& cache, const Peer& peer, const Player* own,
                      std::size_t limit);

    Interest interest_;
    std::vector<std::uint16_t> wanted_;  ///< Working space, as is the next.
    std::vector<std::uint64_t> ranking_;
};

}  // namespace footfall::server

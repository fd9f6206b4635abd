#include "server/replication/interest.hpp"

#include <bit>

#include "server/replication/peer.hpp"

namespace footfall::server {
namespace {

/// A player in view counts as this much nearer, so that two at one distance do not take turns.
constexpr float in_view_bias = 0.9F;

}  // namespace

void InterestFilter::apply(const SnapshotCache& cache, Peer& peer, const Player* own) {
    peer.events.forget_before(peer.delivery.events().acked);
    offer_events(cache, peer, own);
    const std::size_t limit =
        peer.extended() ? snapshot::max_player_slots : snapshot::first_release_player_slots;
    if (interest_.sees || cache.players().size() > limit) {
        map_players(cache, peer, own, limit);
    }
}

void InterestFilter::offer_events(const SnapshotCache& cache, Peer& peer, const Player* own) const {
    peer.events.offer(cache.event_count(), [&](std::uint64_t index) {
        const Event& event = cache.event(index).event;
        return (!is_scripted(event.type) || may_see(event, allegiance_of(own))) &&
               (!interest_.hears || interest_.hears(own, event));
    });
}

void InterestFilter::map_players(const SnapshotCache& cache, Peer& peer, const Player* own,
                                 std::size_t limit) {
    if (!peer.slots) {
        peer.slots.emplace();
        if (peer.first_snapshot != cache.number()) {
            peer.slots->adopt(cache, limit);
        }
    }
    wanted_.clear();
    for (std::size_t slot = 0; slot < cache.players().size(); ++slot) {
        const Player* other = cache.player(slot);
        if (other != nullptr && (other == own || !interest_.sees || interest_.sees(own, *other))) {
            wanted_.push_back(static_cast<std::uint16_t>(slot));
        }
    }
    if (wanted_.size() > limit) {
        keep_nearest(cache, peer, own, limit);
    }
    // In the packed format, a slot's new player tells of the old one's leaving.
    const bool lists_leavers = peer.extended() && !peer.packed;
    const std::size_t awaited = lists_leavers ? peer.slots->entries().size() : 0;
    peer.slots->follow(cache, wanted_, limit,
                       awaited > 0 ? peer.delivery.marks(snapshot::Kind::player, awaited)
                                   : std::span<const DeliveryTracker::Mark>{});
}

/// A spectator has no place, and keeps those that it has.
void InterestFilter::keep_nearest(const SnapshotCache& cache, const Peer& peer, const Player* own,
                                  std::size_t limit) {
    ranking_.clear();
    for (const std::uint16_t slot : wanted_) {
        const Player* other = cache.player(slot);
        const float distance = 1 + (own != nullptr ? length(other->position - own->position) : 0);
        const float rank =
            other == own ? 0 : distance * (peer.slots->shows(cache, slot) ? in_view_bias : 1);
        ranking_.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(rank)} << 32U | slot);
    }
    std::ranges::nth_element(ranking_, ranking_.begin() + static_cast<std::ptrdiff_t>(limit));
    wanted_.resize(limit);
    for (std::size_t i = 0; i < limit; ++i) {
        wanted_[i] = static_cast<std::uint16_t>(ranking_[i]);
    }
    std::ranges::sort(wanted_);
}

}  // namespace footfall::server

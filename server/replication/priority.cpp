#include "server/replication/priority.hpp"

#include <array>
#include <bit>

namespace footfall::server {
namespace {

/// Something this many metres away is sent half as often as something at hand.
constexpr float half_rate_distance = 8;
constexpr float least_weight = 1.0F / 16;
constexpr float own_throw_weight = 16;
/// In snapshots. What has crossed the view's edge counts as having waited far longer than the rest.
constexpr std::uint64_t longest_counted_wait = 1U << 14U;
constexpr std::uint64_t crossing_wait = 1U << 23U;

constexpr std::size_t rank_count = 256;

/// The bits of a positive float rise with it, so the highest give eight ranks for each doubling.
constexpr std::size_t rank_of(float urgency) {
    constexpr unsigned shift = 20;
    return (std::bit_cast<std::uint32_t>(urgency) >> shift) -
           (std::bit_cast<std::uint32_t>(least_weight) >> shift);
}

static_assert(rank_of(crossing_wait * own_throw_weight) < rank_count);

float weight_at(Vec3 place, const Player& own) {
    return std::max(half_rate_distance / (half_rate_distance + length(place - own.position)),
                    least_weight);
}

float weight_of(const Pick& pick, const SnapshotCache& cache, const Player* own) {
    using snapshot::Kind;
    if (own == nullptr || pick.source == no_slot) {
        return 1;
    }
    const Kind kind = pick.header.kind;
    if (kind == Kind::player || kind == Kind::name) {
        return cache.player_census().present.has(pick.source)
                   ? weight_at(cache.places()[pick.source], *own)
                   : 1;
    }
    if (kind == Kind::prop) {
        return weight_at(cache.props()[pick.source].prop.position, *own);
    }
    if (const Projectile* shot = kind == Kind::flight ? cache.projectile(pick.source) : nullptr) {
        return shot->owner == own->id ? own_throw_weight : weight_at(shot->position, *own);
    }
    if (kind == Kind::page && cache.pages().slots()[pick.source].page->has_pose()) {
        return weight_at(vec3_in(cache.pages().slots()[pick.source].words), *own);
    }
    return 1;
}

std::size_t rank_of(const Pick& pick, const Priority& priority) {
    const Peer& peer = priority.audience.peer;
    const DeliveryTracker::Mark& mark = peer.delivery.mark(pick.header);
    const bool has_crossed =
        priority.hurries_crossings && mark.since > std::max(mark.sent, peer.first_snapshot);
    const std::uint64_t waited =
        priority.cache.number() - std::max(mark.sent, peer.first_snapshot - 1);
    const auto counted = static_cast<std::int32_t>(
        has_crossed ? crossing_wait : std::clamp<std::uint64_t>(waited, 1, longest_counted_wait));
    return rank_of(static_cast<float>(counted) *
                   weight_of(pick, priority.cache, priority.audience.own));
}

}  // namespace

void keep_most_urgent(const Priority& priority, std::size_t essential, std::size_t room,
                      Selection& selection) {
    std::vector<Pick>& picks = selection.picks;
    if (picks.size() == essential || total_bits(picks) <= room) {
        return;
    }
    // Counting the bits of each rank finds the last that fits, with no need to sort.
    std::array<std::uint32_t, rank_count> bits_in_rank{};
    std::vector<std::uint8_t>& ranks = selection.ranks;
    ranks.resize(picks.size());
    for (std::size_t i = essential; i < picks.size(); ++i) {
        const std::size_t rank = rank_of(picks[i], priority);
        ranks[i] = static_cast<std::uint8_t>(rank);
        bits_in_rank[rank] += static_cast<std::uint32_t>(bits_of(picks[i], nullptr));
    }
    // A burst of events may take the whole budget, but must not freeze everything else.
    const std::size_t whole =
        std::max(room - std::min(room, total_bits(std::span{picks}.first(essential))), room / 4);
    std::size_t left = whole;
    std::size_t last_rank = rank_count - 1;
    for (; last_rank > 0 && bits_in_rank[last_rank] <= left; --last_rank) {
        left -= bits_in_rank[last_rank];
    }

    bool keeps_any = left != whole;
    std::size_t kept = essential;
    for (std::size_t i = essential; i < picks.size(); ++i) {
        bool keeps = ranks[i] > last_rank;
        if (ranks[i] == last_rank) {
            const std::size_t bits = bits_of(picks[i], nullptr);
            keeps = !std::exchange(keeps_any, true) || bits <= left;
            left -= std::min(left, bits);
        }
        picks[kept] = picks[i];
        kept += keeps ? 1 : 0;
    }
    picks.resize(kept);
}

}  // namespace footfall::server

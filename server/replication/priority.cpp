#include "server/replication/priority.hpp"

#include <array>
#include <bit>
#include <cmath>

namespace footfall::server {
namespace {

/// Something this many metres away is sent half as often as something at hand.
constexpr float half_rate_distance = 8;
constexpr float least_weight = 1.0F / 16;
constexpr float own_throw_weight = 16;
/// In snapshots. What has crossed the view's edge counts as having waited far longer than the rest.
constexpr std::uint64_t longest_counted_wait = 1U << 14U;
constexpr std::uint64_t crossing_wait = 1U << 23U;

// A record's urgency is its wait times its weight, and its rank is the logarithm of that.

constexpr std::size_t rank_count = 256;

/// The bits of a positive float rise with it, so the highest count eight steps for each doubling.
constexpr std::uint32_t steps_in(float number) {
    return std::bit_cast<std::uint32_t>(number) >> 20U;
}

constexpr std::uint32_t rank_of_weight(float weight) {
    return steps_in(weight) - steps_in(least_weight);
}

static_assert(steps_in(crossing_wait) - steps_in(1) + rank_of_weight(own_throw_weight) <
              rank_count);

/// The ranks of weights, by the steps of a squared distance from 1 on. It spares each record a
/// square root and a division.
const auto ranks_by_distance = [] {
    std::array<std::uint8_t, 128> ranks{};
    for (std::uint32_t step = 0; step < ranks.size(); ++step) {
        const float distance = std::sqrt(std::bit_cast<float>((steps_in(1) + step) << 20U) - 1);
        ranks[step] = static_cast<std::uint8_t>(rank_of_weight(
            std::max(half_rate_distance / (half_rate_distance + distance), least_weight)));
    }
    return ranks;
}();

class Ranker {
public:
    explicit Ranker(const Priority& priority)
        : cache_{priority.cache},
          own_{priority.audience.own},
          delivery_{priority.audience.peer.delivery},
          centre_{own_ != nullptr ? own_->position : Vec3{}},
          places_{cache_.places().data()},
          number_{cache_.number()},
          before_first_{priority.audience.peer.first_snapshot - 1},
          hurried_after_{priority.hurries_crossings ? before_first_ + 1 : UINT64_MAX} {}

    std::uint32_t rank_of(const Pick& pick) const {
        const DeliveryTracker::Mark& mark = delivery_.mark(pick.header);
        const std::uint64_t waited = std::clamp<std::uint64_t>(
            number_ - std::max(mark.sent, before_first_), 1, longest_counted_wait);
        const bool has_crossed = mark.since > std::max(mark.sent, hurried_after_);
        const auto counted = static_cast<std::int32_t>(has_crossed ? crossing_wait : waited);
        return steps_in(static_cast<float>(counted)) - steps_in(1) + weight_rank_of(pick);
    }

private:
    std::uint32_t rank_at(const Vec3& place) const {
        const std::size_t step = steps_in(1 + length_squared(place - centre_)) - steps_in(1);
        return ranks_by_distance[std::min(step, ranks_by_distance.size() - 1)];
    }

    std::uint32_t weight_rank_of(const Pick& pick) const {
        using snapshot::Kind;
        if (own_ == nullptr || pick.source == no_slot) {
            return rank_of_weight(1);
        }
        const Kind kind = pick.header.kind;
        if (kind == Kind::player || kind == Kind::name) [[likely]] {
            return rank_at(places_[pick.source]);
        }
        if (kind == Kind::prop) {
            return rank_at(cache_.props()[pick.source].prop.position);
        }
        if (const Projectile* shot =
                kind == Kind::flight ? cache_.projectile(pick.source) : nullptr) {
            return shot->owner == own_->id ? rank_of_weight(own_throw_weight)
                                           : rank_at(shot->position);
        }
        if (kind == Kind::page && cache_.pages().slots()[pick.source].page->has_pose()) {
            return rank_at(vec3_in(cache_.pages().slots()[pick.source].words));
        }
        return rank_of_weight(1);
    }

    const SnapshotCache& cache_;
    const Player* own_;
    const DeliveryTracker& delivery_;
    Vec3 centre_;
    const Vec3* places_;
    std::uint64_t number_;
    std::uint64_t before_first_;
    std::uint64_t hurried_after_;
};

}  // namespace

[[gnu::flatten]] void keep_most_urgent(const Priority& priority, std::size_t essential,
                                       std::size_t room, Selection& selection) {
    const std::span<Pick> picks = selection.picks;
    if (picks.size() == essential || total_bits(picks) <= room) {
        return;
    }
    // Counting the bits of each rank finds the last that fits, with no need to sort.
    std::array<std::uint32_t, rank_count> bits_in_rank{};
    selection.ranks.resize(picks.size());
    const std::span<std::uint16_t> ranks = selection.ranks;
    const Ranker ranker{priority};
    for (std::size_t i = essential; i < picks.size(); ++i) {
        const std::size_t rank = ranker.rank_of(picks[i]);
        ranks[i] = static_cast<std::uint16_t>(rank);
        bits_in_rank[rank] += static_cast<std::uint32_t>(bits_of(picks[i], nullptr));
    }
    // A burst of events may take the whole budget, but must not freeze everything else.
    const std::size_t whole =
        std::max(room - std::min(room, total_bits(picks.first(essential))), room / 4);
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
    selection.picks.resize(kept);
}

}  // namespace footfall::server

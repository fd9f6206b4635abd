#include "tools/lib/explore/search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tools/lib/explore/moves.hpp"
#include "tools/lib/explore/parallel.hpp"
#include "tools/lib/explore/variants.hpp"

namespace footfall::explore {
namespace {

constexpr std::size_t least_round = 64;
constexpr std::size_t largest_round = 2048;
/// A try that meets nothing costs its cell this much more, so walls and edges get most of the
/// tries.
constexpr std::uint32_t dull_effort = 4;
/// So does each visit on the way to elsewhere, up to this many between two tries. The most tries
/// then go to what is hard to get to, which is where the ways on are least known.
constexpr std::uint8_t most_charged_visits = 8;
constexpr std::uint32_t exhausting_effort = 256;
constexpr std::size_t max_variants_of_a_cell = 16;
/// A review takes about as long for each cell as one tick does.
constexpr std::uint64_t review_ticks_for_a_cell = 30;
constexpr std::uint64_t least_review_ticks = 20'000;

}  // namespace

Search::Search(const Scene& scene, std::vector<World> starts, const SearchOptions& options)
    : options_{options},
      random_{options.seed},
      archive_{scene},
      entered_(scene.level->volumes.size()) {
    for (std::size_t i = 0; i < options.threads; ++i) {
        rollouts_.push_back(std::make_unique<Rollout>(archive_, known_variants_, options.player));
    }
    std::vector<Trip> trips(starts.size());
    for (std::size_t i = 0; i < starts.size(); ++i) {
        for (const Event& event : starts[i].events) {
            if (event.type == EventType::trigger_enter && event.player == options.player) {
                entered_[event.subject] = true;
            }
        }
        trips[i].from =
            archive_.add_arrival(none, {}, std::make_shared<const World>(std::move(starts[i])));
    }
    in_parallel(trips.size(), rollouts_.size(), [&](std::size_t thread, std::size_t i) {
        rollouts_[thread]->begin(trips[i]);
        settle(*rollouts_[thread]);
    });
    for (const Trip& trip : trips) {
        take_in(trip);
        start_cells_.push_back(trip.visits.empty() ? none : archive_.find(trip.visits[0].spot));
    }
}

std::uint64_t Search::ticks() const {
    std::uint64_t sum = 0;
    for (const auto& rollout : rollouts_) {
        sum += rollout->driver().ticks_played();
    }
    return sum;
}

bool Search::is_exhausted() {
    if (cell_queue_.least_effort() < exhausting_effort || !suspects_.empty() ||
        (!variant_queue_.empty() && variant_queue_.least_effort() < exhausting_effort / 16)) {
        return false;
    }
    review_dead_ends();
    return suspects_.empty();
}

void Search::play_round(Focus focus) {
    const std::uint64_t interval =
        least_review_ticks + review_ticks_for_a_cell * archive_.cells().size();
    const bool is_idle = focus == Focus::dead_ends && suspects_.empty();
    if (focus != Focus::all_alike &&
        ticks() - reviewed_at_ >= (is_idle ? interval / 8 : interval)) {
        review_dead_ends();
    }
    play(choose_trips(focus), focus);
}

bool Search::settle_doubts() {
    if (!std::exchange(is_settling_, true) || suspects_.empty()) {
        review_dead_ends(doubtful_tries);
    }
    std::vector<Trip> trips;
    for (; trips.size() < least_round && !suspects_.empty(); suspects_.pop_back()) {
        trips.push_back(trip_from(suspects_.back()));
    }
    const bool has_doubts = !trips.empty();
    play(std::move(trips), Focus::dead_ends);
    return has_doubts;
}

void Search::play(std::vector<Trip> trips, Focus focus) {
    const std::uint64_t seed = random_.next();
    in_parallel(trips.size(), rollouts_.size(), [&](std::size_t thread, std::size_t i) {
        Random random{seed, i, 0};
        Rollout& rollout = *rollouts_[thread];
        rollout.begin(trips[i]);
        try_a_move(rollout, random);
        rollout.finish();
    });
    for (const Trip& trip : trips) {
        take_in(trip);
        if (focus != Focus::all_alike) {
            charge_for(trip);
        }
    }
}

void Search::charge_for(const Trip& trip) {
    if (!trip.is_eventful) {
        cell_queue_.charge(trip.cell, dull_effort);
    }
    for (const Visit& visit : trip.visits) {
        if (visit.cell != none && visit.cell != trip.cell &&
            archive_.cell(visit.cell).charged_visits < most_charged_visits) {
            ++archive_.cell(visit.cell).charged_visits;
            cell_queue_.charge(visit.cell, 1);
        }
    }
}

/// Most dead ends are only the edge of what is known, and end with a try or two. So each review
/// raises a cell's tries by a factor, and those that have resisted the most tries go first.
void Search::review_dead_ends(double least_tries) {
    const std::vector<Cell>& cells = archive_.cells();
    const std::vector<DeadEnd> dead_ends = find_regions(cells, start_cells_).dead_ends;
    std::vector<std::pair<double, std::size_t>> order;
    order.reserve(dead_ends.size());
    for (std::size_t i = 0; i < dead_ends.size(); ++i) {
        order.emplace_back(mean_tries(dead_ends[i], cells), i);
    }
    std::erase_if(order, [&](const auto& entry) { return entry.first < least_tries; });
    std::ranges::sort(order);
    suspects_.clear();
    for (const auto& [tries, i] : order) {
        const std::uint32_t needed = tries_to_confirm(dead_ends[i].cells.size());
        const auto next = std::min(needed, static_cast<std::uint32_t>(4 * tries) + 1);
        for (const CellId id : dead_ends[i].cells) {
            suspects_.insert(suspects_.end(), next - std::min(next, cells[id].tries), id);
        }
    }
    reviewed_at_ = ticks();
}

std::vector<Trip> Search::choose_trips(Focus focus) {
    const std::size_t count = std::clamp(archive_.cells().size() / 16, least_round, largest_round);
    std::vector<Trip> trips;
    trips.reserve(count);
    const std::size_t for_suspects = focus == Focus::dead_ends ? count : count / 4;
    for (; trips.size() < for_suspects && !suspects_.empty(); suspects_.pop_back()) {
        trips.push_back(trip_from(suspects_.back()));
        cell_queue_.charge(suspects_.back(), 1);
    }
    for (std::size_t i = std::min(count / 4, 2 * variants_.size()); i > 0; --i) {
        const Variant& variant = variants_[variant_queue_.take()];
        trips.push_back({.from = variant.arrival, .cell = variant.cell});
    }
    while (trips.size() < count) {
        trips.push_back(trip_from(cell_queue_.take()));
    }
    return trips;
}

Trip Search::trip_from(CellId id) {
    Cell& cell = archive_.cell(id);
    ++cell.tries;
    cell.charged_visits = 0;
    if (const auto found = variants_of_.find(id);
        found != variants_of_.end() && !found->second.empty() && random_.chance(0.25F)) {
        const auto count = static_cast<std::uint32_t>(found->second.size());
        return {.from = found->second[random_.below(count)], .cell = id};
    }
    return {.from = random_.chance(0.5F) ? cell.fastest : cell.calmest, .cell = id};
}

void Search::take_in(const Trip& trip) {
    CellId at = trip.cell;
    ArrivalId kept = trip.from;
    std::uint32_t kept_ticks = 0;
    for (const Visit& visit : trip.visits) {
        const CellId next = take_in(trip, visit, kept_ticks, kept);
        if (at != none && next != none) {
            archive_.add_exit(at, next);
        } else if (at != none) {
            // The archive is full, and nobody knows where this leads.
            archive_.cell(at).leads_out = true;
        }
        at = next;
    }
    if (trip.fate == Fate::fell_out || trip.fate == Fate::left) {
        has_way_out_ = true;
        if (at != none) {
            archive_.cell(at).leads_out = true;
        }
    }
    if (trip.fate == Fate::fell_out) {
        note_fall(trip, kept_ticks, kept);
    }
    for (const std::uint32_t volume : trip.triggers) {
        entered_[volume] = true;
    }
    if (!script_failure_) {
        script_failure_ = trip.script_failure;
    }
}

/// `kept` is the trip's last arrival that the archive has, and moves on if it takes this one.
CellId Search::take_in(const Trip& trip, const Visit& visit, std::uint32_t& kept_ticks,
                       ArrivalId& kept) {
    if (!visit.world) {
        return visit.cell;
    }
    const auto keep = [&] {
        if (kept_ticks != visit.ticks) {
            const auto since =
                std::span{trip.commands}.subspan(kept_ticks, visit.ticks - kept_ticks);
            kept = archive_.add_arrival(kept, steps_of(since), visit.world);
            kept_ticks = visit.ticks;
        }
        return kept;
    };
    CellId id = visit.cell != none ? visit.cell : archive_.find(visit.spot);
    if (id == none) {
        id = archive_.add_cell(visit.spot);
        if (id != none) {
            Cell& cell = archive_.cell(id);
            cell.fastest = cell.calmest = keep();
            cell.calmest_speed = visit.speed;
            // Where a trip ended is the likeliest to have unknown ground beside it.
            cell_queue_.add(visit.ticks == trip.commands.size() ? 0 : 1);
            if (const std::uint64_t game = game_variant(
                    archive_.scene(), *visit.world, *find_player(*visit.world, options_.player))) {
                known_variants_.insert(variant_in(id, game));
            }
        }
        return id;
    }
    Cell& cell = archive_.cell(id);
    if (is_faster(archive_, cell, archive_.arrival(trip.from).route_ticks + visit.ticks)) {
        replace(cell.fastest, cell.calmest, keep());
    } else if (archive_.has_room() && is_calmer(cell, visit.speed)) {
        replace(cell.calmest, cell.fastest, keep());
        cell.calmest_speed = visit.speed;
    } else if (visit.variant != 0 && variants_of_[id].size() < max_variants_of_a_cell &&
               known_variants_.insert(visit.variant).second) {
        variants_of_[id].push_back(keep());
        variants_.push_back({id, kept});
        variant_queue_.add(0);
    }
    return id;
}

void Search::replace(ArrivalId& role, ArrivalId other_role, ArrivalId arrival) {
    if (role != other_role) {
        archive_.forget_world(role);
    }
    role = arrival;
}

void Search::note_fall(const Trip& trip, std::uint32_t kept_ticks, ArrivalId kept) {
    const auto index = [&](float metres) {
        return static_cast<int>(std::floor(metres / archive_.cell_size()));
    };
    Fall& fall = falls_[{index(trip.exit.x), index(trip.exit.y), index(trip.exit.z)}];
    const std::size_t route_ticks = archive_.arrival(trip.from).route_ticks + trip.commands.size();
    if (fall.arrival == none || route_ticks < archive_.arrival(fall.arrival).route_ticks) {
        const Steps steps = steps_of(std::span{trip.commands}.subspan(kept_ticks));
        fall = {trip.exit, archive_.add_arrival(kept, steps, nullptr)};
    }
}

}  // namespace footfall::explore

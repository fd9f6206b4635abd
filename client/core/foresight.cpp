#include "client/core/foresight.hpp"

#include <algorithm>

#include "sim/state/game_fields.hpp"

namespace footfall::client {
namespace {

/// Past this many, an event waits for the server's report.
constexpr std::size_t max_awaited_events = 1024;
constexpr std::size_t expected_awaited_events = 64;

std::uint64_t ticks_between(std::uint64_t a, std::uint64_t b) {
    return std::max(a, b) - std::min(a, b);
}

}  // namespace

Foresight::Foresight(const Scene& scene) : scene_{scene} {
    awaited_.reserve(scene.script ? expected_awaited_events : 0);
}

std::vector<Foresight::Awaited>::iterator Foresight::nearest(EventType type, std::uint64_t tick,
                                                             auto eligible) {
    auto best = awaited_.end();
    for (auto each = awaited_.begin(); each != awaited_.end(); ++each) {
        if (each->type == type && eligible(*each) &&
            (best == awaited_.end() ||
             ticks_between(each->tick, tick) < ticks_between(best->tick, tick))) {
            best = each;
        }
    }
    return best;
}

void Foresight::note_tick(const World& world, PlayerId own) {
    const std::uint64_t tick = world.tick - 1;
    for (const Event& event : world.events) {
        if (!is_scripted(event.type) || event.player != own || tick < reported_until_ ||
            !may_see(event, {own, find_player(world, own)->team})) {
            continue;
        }
        // A correction may move an event by a few ticks without making it another.
        const auto same = nearest(event.type, tick, [&](const Awaited& awaited) {
            return awaited.undone && ticks_between(awaited.tick, tick) <= scene_.tick_rate / 2;
        });
        if (same != awaited_.end()) {
            *same = {event.type, tick};
        } else if (awaited_.size() < max_awaited_events) {
            awaited_.push_back({event.type, tick});
            fresh_.add({tick, event}, event_row(world.game, scene_.declared(), event));
        }
    }
}

void Foresight::note_rollback() {
    for (Awaited& awaited : awaited_) {
        awaited.undone = true;
    }
}

void Foresight::note_snapshot(std::uint64_t tick, std::uint64_t received_until) {
    for (Awaited& awaited : awaited_) {
        if (awaited.tick < std::min(tick, received_until)) {
            awaited.deadline = std::min(awaited.deadline, tick + scene_.tick_rate / 2);
        }
    }
}

bool Foresight::confirms(const snapshot::TimedEvent& timed, PlayerId own) {
    std::erase_if(awaited_, [&](const Awaited& awaited) { return awaited.deadline < timed.tick; });
    if (!is_scripted(timed.event.type) || timed.event.player != own) {
        return false;
    }
    reported_until_ = timed.tick + 1;
    // A late command puts its event off for any time, so one that is due comes before one that is
    // nearer.
    auto same = nearest(timed.event.type, timed.tick,
                        [&](const Awaited& awaited) { return awaited.tick <= timed.tick; });
    if (same == awaited_.end()) {
        same = nearest(timed.event.type, timed.tick, [&](const Awaited& awaited) {
            return awaited.tick <= timed.tick + scene_.tick_rate / 2;
        });
    }
    if (same == awaited_.end()) {
        return false;
    }
    awaited_.erase(same);
    return true;
}

}  // namespace footfall::client

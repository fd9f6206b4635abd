#include "server/host/session_counter.hpp"

#include <algorithm>

namespace footfall::agones {

void SessionCounter::match_starts_to_allocations(const SessionCounts& sessions,
                                                 const GameServer& server,
                                                 server::HostClock::time_point now) {
    awaited_ = now < bookings_lapse_ ? awaited_ : 0;
    if (!server.allocation.empty() && server.allocation != allocation_) {
        allocation_ = server.allocation;
        bookings_lapse_ = now + max_allocation_wait;
        ++awaited_;
    }
    std::erase_if(early_starts_, [&](auto moment) { return moment + counter_lag < now; });
    early_starts_.resize(early_starts_.size() + sessions.started - started_, now);
    started_ = sessions.started;
    for (; awaited_ > 0 && !early_starts_.empty(); --awaited_) {
        early_starts_.pop_front();
    }
}

std::uint64_t SessionCounter::take_ends(const SessionCounts& sessions, std::uint64_t count,
                                        server::HostClock::time_point now) {
    const std::uint64_t ended = sessions.started - sessions.running;
    std::erase_if(early_ends_, [&](auto moment) { return moment + counter_lag < now; });
    early_ends_.resize(early_ends_.size() + ended - ended_, now);
    ended_ = ended;
    std::uint64_t freed = 0;
    for (; count - freed > sessions.running && !early_ends_.empty(); ++freed) {
        early_ends_.pop_front();
    }
    return freed;
}

SessionCounter::Step SessionCounter::settle(const SessionCounts& sessions, const GameServer& server,
                                            server::HostClock::time_point now) {
    match_starts_to_allocations(sessions, server, now);
    const bool bookings_hold = now < bookings_lapse_ && !sessions.draining;

    // Once Agones itself counts none, it allocates here no more, so no session can be on its way.
    const Counter counter = server.sessions.value_or(Counter{});
    Step step{.is_done = (sessions.started > 0 || !allocation_.empty()) && sessions.running == 0 &&
                         counter.count == 0 && !(bookings_hold && awaited_ > 0)};
    if (!server.sessions) {
        return step;
    }
    const std::uint64_t freed = take_ends(sessions, counter.count, now);
    const std::uint64_t count =
        std::max(sessions.running, bookings_hold ? counter.count - freed : 0);
    // A pod that is being deleted is still allocated to, unless it has no room. And while an old
    // server shows room, the autoscaler starts no new one in its place.
    const bool is_closed = sessions.draining || server.is_retiring;
    const Counter wanted{count, is_closed ? count : std::max(count, max_sessions_)};
    if (freed > 0 && count == counter.count - freed && !sessions.draining) {
        step.update = lower_by(freed);
        subtraction_shows_ = now + counter_lag;
    } else if (wanted != counter && (now >= subtraction_shows_ || sessions.draining)) {
        // Writing back the count that was read would erase any allocation made since.
        step.update = count == counter.count ? set_capacity(wanted.capacity) : set_to(wanted);
    }
    return step;
}

}  // namespace footfall::agones

#include "server/host/session_counter.hpp"

#include <algorithm>

namespace footfall::agones {

SessionCounter::Step SessionCounter::settle(const SessionCounts& sessions, const GameServer& server,
                                            server::HostClock::time_point now) {
    if (std::exchange(started_, sessions.started) != sessions.started) {
        none_since_allocation_ = false;
    }
    if (!server.allocation.empty() && server.allocation != allocation_) {
        allocation_ = server.allocation;
        bookings_lapse_ = now + max_allocation_wait;
        none_since_allocation_ = true;
    }
    const bool bookings_hold = now < bookings_lapse_ && !sessions.draining;
    const std::uint64_t ended = sessions.started - sessions.running;
    const std::uint64_t newly_ended = ended - std::exchange(ended_, ended);

    // Once Agones itself counts none, it allocates here no more, so no session can be on its way.
    const Counter counter = server.sessions.value_or(Counter{});
    Step step{.is_done = (sessions.started > 0 || !allocation_.empty()) && sessions.running == 0 &&
                         counter.count == 0 && !(bookings_hold && none_since_allocation_)};
    if (!server.sessions) {
        return step;
    }
    const std::uint64_t freed = std::min(newly_ended, counter.count);
    const std::uint64_t count =
        std::max(sessions.running, bookings_hold ? counter.count - freed : 0);
    // A pod that is being deleted is still allocated to, unless it has no room.
    const Counter wanted{count, sessions.draining ? count : std::max(count, max_sessions_)};
    if (freed > 0 && wanted == Counter{counter.count - freed, counter.capacity}) {
        step.update = lower_by(freed);
        subtraction_shows_ = now + counter_lag;
    } else if (wanted != counter && (now >= subtraction_shows_ || sessions.draining)) {
        step.update = set_to(wanted);
    }
    return step;
}

}  // namespace footfall::agones

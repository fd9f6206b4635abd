#pragma once

#include <deque>

#include "server/host/game_server.hpp"
#include "server/host/tick_schedule.hpp"

namespace footfall::agones {

/// How long after an allocation its session may take to start.
constexpr std::chrono::minutes max_allocation_wait{2};
/// The sidecar gathers changes for a second, and until it has sent them it shows the old count.
/// It may be as late in showing an allocation.
constexpr std::chrono::seconds counter_lag{3};

struct SessionCounts {
    std::uint64_t started = 0;
    std::uint64_t running = 0;
    bool draining = false;
};

/// Keeps the counter `sessions` right. An allocation adds one to it before any player arrives, and
/// to overwrite that would book the place twice, so an ended session is subtracted instead.
class SessionCounter {
public:
    struct Step {
        std::string update;    ///< For the counter, or empty. It must not be sent twice.
        bool is_done = false;  ///< The server has been used, and no session runs or is expected.
    };

    explicit SessionCounter(std::uint64_t max_sessions) : max_sessions_{max_sessions} {}

    /// `sessions` were counted before `server` was read.
    Step settle(const SessionCounts& sessions, const GameServer& server,
                server::HostClock::time_point now);

private:
    using Moments = std::deque<server::HostClock::time_point>;

    void match_starts_to_allocations(const SessionCounts& sessions, const GameServer& server,
                                     server::HostClock::time_point now);
    /// How many ended sessions can now be taken off the count.
    std::uint64_t take_ends(const SessionCounts& sessions, std::uint64_t count,
                            server::HostClock::time_point now);

    std::uint64_t max_sessions_;
    std::uint64_t started_ = 0;
    std::uint64_t ended_ = 0;
    std::string allocation_;
    server::HostClock::time_point bookings_lapse_{};
    server::HostClock::time_point subtraction_shows_{};
    /// Allocations whose sessions have not started. It matters if they leave the counter alone.
    std::uint64_t awaited_ = 0;
    // A player can be quicker than the news of the allocation, so these wait for that.
    Moments early_starts_;
    Moments early_ends_;
};

}  // namespace footfall::agones

#pragma once

#include "server/host/game_server.hpp"
#include "server/host/tick_schedule.hpp"

namespace footfall::agones {

/// How long after an allocation its session may take to start.
constexpr std::chrono::minutes max_allocation_wait{2};
/// The sidecar gathers changes for a second, and until it has sent them it shows the old count.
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
    std::uint64_t max_sessions_;
    std::uint64_t started_ = 0;
    std::uint64_t ended_ = 0;
    std::string allocation_;
    server::HostClock::time_point bookings_lapse_{};
    server::HostClock::time_point subtraction_shows_{};
    bool none_since_allocation_ = false;  ///< For allocations that leave the counter alone.
};

}  // namespace footfall::agones

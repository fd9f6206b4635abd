#pragma once

#include <memory>
#include <vector>

#include "server/host/tick_times.hpp"
#include "server/hub/hub.hpp"

namespace footfall {

/// Counts UDP payload.
struct Traffic {
    std::uint64_t datagrams = 0;
    std::uint64_t bytes = 0;
    std::uint64_t lost = 0;  ///< Datagrams that the system had no room for, or refused.
};

/// Over all sessions.
struct TickCounts {
    TickTimes times;  ///< Of each tick played, from opening its mail to its last send.
    /// Ticks that ended after the next one was due, and those skipped.
    std::uint64_t late = 0;
    std::uint64_t skipped = 0;  ///< Given up after a stall.
};

struct SessionStatus {
    std::shared_ptr<Room> room;
    std::size_t players = 0;
    std::size_t spectators = 0;
    std::size_t worker = 0;
};

/// A server's present state, and its totals since it started.
struct HostStatus {
    bool ticking = true;  ///< No session's tick is long overdue.
    bool draining = false;
    double uptime_seconds = 0;
    double cpu_seconds = 0;  ///< Of the whole process.
    HubCounts hub;
    TickCounts ticks;
    SessionStats play;  ///< Summed over all sessions.
    Traffic received;
    Traffic sent;
    std::uint64_t recorded_bytes = 0;
    std::uint64_t recording_errors = 0;
    std::vector<SessionStatus> sessions;
};

}  // namespace footfall

#pragma once

#include <functional>
#include <future>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "server/host/tick_times.hpp"
#include "server/hub/hub.hpp"

namespace footfall::server {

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
    std::string name;
    std::string level;
    std::uint64_t tick = 0;
    std::uint32_t tick_rate = 0;
    std::size_t players = 0;
    std::size_t spectators = 0;
    std::size_t worker = 0;
    /// If asked for: ready after the session's next tick, and broken if it ends first.
    std::shared_future<std::vector<ConnectionStats>> connections;
};

enum class Detail : std::uint8_t { totals, connections };

/// A server's present state, and its totals since it started.
struct HostStatus {
    bool ticking = true;  ///< No session's tick is long overdue.
    bool draining = false;
    double uptime_seconds = 0;
    double cpu_seconds = 0;  ///< Of the whole process.
    HubCounts hub;
    TickCounts ticks;
    SessionStats play;  ///< Snapshots, commands and bad payloads, summed over all sessions.
    Traffic received;
    Traffic sent;
    std::uint64_t recorded_bytes = 0;
    std::uint64_t recording_errors = 0;
    std::vector<SessionStatus> sessions;
    bool owes_results = false;  ///< A session has just ended, and no backend has heard how.

    /// Those that arrived and were not used, for whatever reason.
    std::uint64_t dropped_datagrams() const {
        return std::accumulate(hub.drops.begin(), hub.drops.end(),
                               play.bad_payloads + received.lost);
    }
};

/// Nothing if the server has stopped or does not answer.
using StatusSource = std::function<std::optional<HostStatus>(Detail)>;

}  // namespace footfall::server

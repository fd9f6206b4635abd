#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "server/host/status.hpp"
#include "server/host/tick_schedule.hpp"
#include "server/http/http.hpp"

namespace footfall {

/// How long an allocated server waits for the session that it was allocated for.
constexpr std::chrono::minutes max_allocation_wait{2};

/// Speaks for a server to its Agones sidecar, over the sidecar's REST API, on a thread of its own.
class AgonesLink {
public:
    struct Server {
        StatusSource status;
        std::function<void(std::vector<transport::Address>)> set_public_addresses;
        /// Called once the server has had sessions and has none, or was allocated in vain.
        std::function<void()> finish;
        std::uint64_t max_sessions = 0;
        std::uint64_t max_players = 0;  ///< Over all sessions.
    };

    using Sidecar = std::function<Result<http::Response>(const http::Request&)>;

    static Sidecar on_loopback(std::uint16_t port);

    AgonesLink(Sidecar sidecar, Server server);
    /// Asks Agones to shut the GameServer down.
    ~AgonesLink();

private:
    void run();
    void take_turn(const HostStatus& status);
    bool read_game_server();
    void set_counter(const std::string& name, std::uint64_t count, std::uint64_t capacity);
    bool is_done(const HostStatus& status);

    /// Nothing if the sidecar did not answer. The first of a run of failures is logged.
    std::optional<http::Response> call(const http::Request& request);
    bool post(const std::string& target);

    Sidecar sidecar_;
    Server server_;
    bool ready_ = false;
    std::vector<std::pair<std::string, std::uint16_t>> hosts_;
    std::map<std::string, std::uint64_t> counters_;
    std::map<std::string, std::string> failures_;  ///< The last for each route.
    std::string allocation_;
    HostClock::time_point awaited_until_{};
    std::uint64_t sessions_started_ = 0;

    std::mutex mutex_;
    std::condition_variable stop_wanted_;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace footfall

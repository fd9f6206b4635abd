#pragma once

#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>

#include "server/host/session_counter.hpp"
#include "server/host/status.hpp"
#include "server/http/request.hpp"

namespace footfall::server {

/// Speaks for a server to its Agones sidecar, over the sidecar's REST API, on a thread of its own.
class AgonesLink {
public:
    struct Server {
        StatusSource status;
        /// Gives all that the GameServer has, and those of its main address, which tokens should
        /// name.
        std::function<void(std::vector<transport::Address> all,
                           std::vector<transport::Address> main)>
            set_public_addresses;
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
    void take_addresses(const agones::GameServer& game_server);

    /// Logs the first of a run of failures. An empty one ends the run.
    void note(const std::string& subject, const std::string& failure);
    /// Nothing if the sidecar did not answer.
    std::optional<http::Response> call(const http::Request& request);
    bool post(const std::string& target);

    Sidecar sidecar_;
    Server server_;
    bool ready_ = false;
    std::vector<std::pair<std::string, std::uint16_t>> hosts_;
    std::set<std::string> failing_;
    agones::SessionCounter session_counter_;

    std::mutex mutex_;
    std::condition_variable stop_wanted_;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace footfall::server

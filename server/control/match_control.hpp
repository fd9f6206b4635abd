#pragma once

#include <functional>
#include <mutex>

#include "server/control/registry.hpp"
#include "server/host/host.hpp"
#include "server/http/response.hpp"

namespace footfall::server {

class RequestBody;
class SessionLauncher;

/// What each control route does. A call may wait for a level, a tick or the disk, so it must not
/// come from a thread that serves those. One that cannot be done throws `CallRefused`.
class MatchControl {
public:
    using HubCall = std::function<void(Hub&, transport::Time now, transport::DatagramSink&)>;

    struct Server {
        /// Runs it on the hub's thread, and waits. False if the server has stopped.
        std::function<bool(const HubCall&)> call_hub;
        /// The addresses for a token, given the one at which the backend reached this machine.
        std::function<std::vector<transport::Address>(transport::Address)> game_addresses;
    };

    MatchControl(const HostOptions& options, SessionLauncher& launcher, Server server);

    http::Response create(const std::string& name, std::string_view body);
    http::Response describe(const std::string& name);
    http::Response mint(const std::string& name, std::string_view body,
                        const transport::Address& reached_at);
    http::Response tell(const std::string& name, std::string_view body);
    http::Response kick(const std::string& name, std::uint64_t client_id);
    http::Response end(const std::string& name);
    http::Response results_after(std::uint64_t cursor);

private:
    enum class Creation : std::uint8_t {
        started,
        existed,
        overtaken,  ///< By a reload, which the session would have missed. Try again.
    };

    Registry::Found existing(const std::string& name) const;
    Registry::Found live(const std::string& name) const;
    bool is_created(const Match& wanted) const;
    Creation create_in(const Catalogue& catalogue, const std::string& name,
                       const RequestBody& given);
    /// The level is loaded.
    Creation start(const Match& match, const Catalogue& catalogue, const Catalogue::Level& level);
    void call_hub(const HubCall& call) const;

    const HostOptions& options_;
    SessionLauncher& launcher_;
    Registry& registry_;
    Server server_;
    std::mutex creating_;
};

}  // namespace footfall::server

#include "server/host/agones.hpp"

#include <spdlog/spdlog.h>

namespace footfall::server {
namespace {

constexpr std::chrono::milliseconds sidecar_timeout{1000};
constexpr std::chrono::milliseconds sidecar_interval{500};

}  // namespace

AgonesLink::Sidecar AgonesLink::on_loopback(std::uint16_t port) {
    return [port](const http::Request& request) {
        return http::request(transport::Address::v4({127, 0, 0, 1}, port), request,
                             sidecar_timeout);
    };
}

AgonesLink::AgonesLink(Sidecar sidecar, Server server)
    : sidecar_{std::move(sidecar)},
      server_{std::move(server)},
      session_counter_{server_.max_sessions},
      thread_{[this] { run(); }} {}

AgonesLink::~AgonesLink() {
    {
        const std::lock_guard lock{mutex_};
        stopping_ = true;
    }
    stop_wanted_.notify_one();
    thread_.join();
    for (int tries = 0; tries < 3 && !post("/shutdown"); ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds{100});
    }
}

void AgonesLink::run() {
    std::unique_lock lock{mutex_};
    do {
        lock.unlock();
        if (const auto status = server_.status(Detail::totals)) {
            take_turn(*status);
        }
        lock.lock();
    } while (!stop_wanted_.wait_for(lock, sidecar_interval, [this] { return stopping_; }));
}

void AgonesLink::take_turn(const HostStatus& status) {
    const auto response = call({.target = "/gameserver"});
    const auto game_server = response && response->status == 200
                                 ? agones::parse_game_server(response->body)
                                 : std::nullopt;
    if (status.ticking && (game_server || ready_)) {
        post("/health");
    }
    if (!game_server) {
        return;
    }
    take_addresses(*game_server);

    const agones::SessionCounter::Step step = session_counter_.settle(
        {status.hub.sessions_started, status.sessions.size(), status.draining}, *game_server,
        HostClock::now());
    if (!step.update.empty()) {
        call({"PATCH", "/v1beta1/counters/sessions", step.update});
    }
    const agones::Counter players{status.hub.players, server_.max_players};
    if (game_server->players && game_server->players != players) {
        call({"PATCH", "/v1beta1/counters/players", set_to(players)});
    }

    // If an answer to it was lost, a second /ready would undo an allocation.
    ready_ = ready_ || !game_server->allocation.empty();
    if (!ready_ && status.ticking && !status.draining && post("/ready")) {
        ready_ = true;
        spdlog::info("Agones: reported ready");
    }
    if (step.is_done && !status.draining && !status.owes_results) {
        spdlog::info("Agones: no session is left to host");
        server_.finish();
    }
}

void AgonesLink::take_addresses(const agones::GameServer& game_server) {
    if (game_server.hosts == hosts_) {
        return;
    }
    std::set<transport::Address> addresses;
    std::vector<transport::Address> main;
    std::string failure;
    for (const auto& [host, port] : game_server.hosts) {
        const auto found = http::addresses_of(host, port);
        addresses.insert(found.begin(), found.end());
        main = main.empty() ? found : main;
        if (found.empty()) {
            failure = fmt::format("cannot look up the address {:?}", host);
        }
    }
    server_.set_public_addresses({addresses.begin(), addresses.end()}, main);
    note("addresses", failure);
    if (failure.empty()) {
        hosts_ = game_server.hosts;
        for (const transport::Address& address : addresses) {
            spdlog::info("Agones: public address {}", to_string(address));
        }
    }
}

void AgonesLink::note(const std::string& subject, const std::string& failure) {
    if (failure.empty()) {
        failing_.erase(subject);
    } else if (failing_.insert(subject).second) {
        spdlog::warn("Agones: {}; will keep trying", failure);
    }
}

std::optional<http::Response> AgonesLink::call(const http::Request& request) {
    auto response = sidecar_(request);
    std::string failure;
    if (!response) {
        failure = response.error().message;
    } else if (response->status != 200) {
        failure =
            fmt::format("{}: status {}: {:.200}", request.target, response->status, response->body);
    }
    note(request.target, failure);
    return response ? std::optional{std::move(*response)} : std::nullopt;
}

bool AgonesLink::post(const std::string& target) {
    const auto response = call({"POST", target, "{}"});
    return response && response->status == 200;
}

}  // namespace footfall::server

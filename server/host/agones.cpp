#include "server/host/agones.hpp"

#include <spdlog/spdlog.h>
#include <nlohmann/json.hpp>

namespace footfall {
namespace {

constexpr std::chrono::milliseconds sidecar_timeout{1000};
constexpr std::chrono::milliseconds sidecar_interval{500};

struct GameServer {
    std::vector<std::pair<std::string, std::uint16_t>> hosts;
    /// Empty unless allocated, and different after each allocation.
    std::string allocation;
};

/// The port named "game", or else the first.
std::uint16_t game_port(const nlohmann::json& ports) {
    std::uint16_t chosen = 0;
    for (const nlohmann::json& port : ports) {
        if (chosen == 0 || port.value("name", "") == "game") {
            chosen = port.value("port", std::uint16_t{0});
        }
    }
    return chosen;
}

/// A field that is not set may be missing or null.
const nlohmann::json& field(const nlohmann::json& object, const char* key) {
    static const nlohmann::json none = nlohmann::json::object();
    const auto found = object.find(key);
    return found == object.end() || found->is_null() ? none : *found;
}

std::optional<GameServer> parse_game_server(const std::string& text) try {
    const auto json = nlohmann::json::parse(text);
    const nlohmann::json& status = field(json, "status");
    GameServer server;
    const std::uint16_t port = game_port(field(status, "ports"));
    const auto add_host = [&](const nlohmann::json& holder) {
        if (const std::string host = holder.value("address", ""); !host.empty() && port != 0) {
            server.hosts.emplace_back(host, port);
        }
    };
    add_host(status);
    for (const nlohmann::json& other : field(status, "addresses")) {
        // Only the main address is worth a look-up: the node's other names stand for these.
        if (other.value("type", "").ends_with("IP")) {
            add_host(other);
        }
    }
    if (status.value("state", "") == "Allocated") {
        server.allocation = field(field(json, "object_meta"), "annotations")
                                .value("agones.dev/last-allocated", "once");
    }
    return server;
} catch (const nlohmann::json::exception&) {
    return std::nullopt;
}

}  // namespace

AgonesLink::Sidecar AgonesLink::on_loopback(std::uint16_t port) {
    return [port](const http::Request& request) {
        return http::request(transport::Address::v4({127, 0, 0, 1}, port), request,
                             sidecar_timeout);
    };
}

AgonesLink::AgonesLink(Sidecar sidecar, Server server)
    : sidecar_{std::move(sidecar)}, server_{std::move(server)}, thread_{[this] { run(); }} {}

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
    // Before the GameServer is read, so that an allocation since the last turn is still awaited.
    if (sessions_started_ != status.hub.sessions_started) {
        sessions_started_ = status.hub.sessions_started;
        awaited_until_ = {};
        // Even if another has ended meanwhile, Agones's count now holds this one's allocation.
        counters_.erase("sessions");
    }
    const bool is_current = read_game_server();
    if (!is_current && !ready_) {
        return;
    }
    if (status.ticking) {
        post("/health");
    }
    set_counter("sessions", status.sessions.size(), server_.max_sessions);
    set_counter("players", status.hub.players, server_.max_players);
    if (!ready_ && status.ticking && !status.draining && post("/ready")) {
        ready_ = true;
        spdlog::info("Agones: reported ready");
    }
    if (is_current && !status.draining && is_done(status)) {
        spdlog::info("Agones: no session is left to host");
        server_.finish();
    }
}

bool AgonesLink::read_game_server() {
    const auto response = call({.target = "/gameserver"});
    const auto game_server =
        response && response->status == 200 ? parse_game_server(response->body) : std::nullopt;
    if (!game_server) {
        return false;
    }
    if (!game_server->allocation.empty() && game_server->allocation != allocation_) {
        allocation_ = game_server->allocation;
        awaited_until_ = HostClock::now() + max_allocation_wait;
    }
    if (game_server->hosts != hosts_) {
        std::set<transport::Address> addresses;
        bool all_found = true;
        for (const auto& [host, port] : game_server->hosts) {
            const auto found = http::addresses_of(host, port);
            all_found = all_found && !found.empty();
            addresses.insert(found.begin(), found.end());
        }
        if (all_found) {
            hosts_ = game_server->hosts;
            for (const transport::Address& address : addresses) {
                spdlog::info("Agones: public address {}", to_string(address));
            }
        }
        server_.set_public_addresses({addresses.begin(), addresses.end()});
    }
    return true;
}

void AgonesLink::set_counter(const std::string& name, std::uint64_t count, std::uint64_t capacity) {
    // Only a change is sent, which leaves alone what an allocation has added for a coming session.
    if (const auto sent = counters_.find(name); sent != counters_.end() && sent->second == count) {
        return;
    }
    // Agones's 64-bit numbers are strings.
    const auto response = call(
        {"PATCH", "/v1beta1/counters/" + name,
         fmt::format(R"({{"count":"{}","capacity":"{}"}})", count, std::max(count, capacity))});
    if (response && response->status == 200) {
        counters_[name] = count;
    }
}

bool AgonesLink::is_done(const HostStatus& status) {
    const bool was_used = status.hub.sessions_started > 0 || !allocation_.empty();
    return was_used && status.sessions.empty() && HostClock::now() >= awaited_until_;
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
    if (std::exchange(failures_[request.target], failure).empty() && !failure.empty()) {
        spdlog::warn("Agones: {}; will keep trying", failure);
    }
    return response ? std::optional{std::move(*response)} : std::nullopt;
}

bool AgonesLink::post(const std::string& target) {
    const auto response = call({"POST", target, "{}"});
    return response && response->status == 200;
}

}  // namespace footfall

#include "server/host/game_server.hpp"

#include <nlohmann/json.hpp>

#include "server/http/json_number.hpp"

namespace footfall::agones {
namespace {

/// The port named "game", or else the first.
std::uint16_t game_port(const nlohmann::json& ports) {
    std::uint16_t chosen = 0;
    for (const nlohmann::json& port : ports) {
        if (chosen == 0 || port.value("name", "") == "game") {
            chosen = http::natural_in<std::uint16_t>(port.value("port", nlohmann::json(0U)));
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

/// Here as in `set_to`, Agones's 64-bit numbers are strings.
std::optional<Counter> counter_in(const nlohmann::json& status, const char* name) {
    const nlohmann::json& counters = field(status, "counters");
    if (!counters.contains(name)) {
        return std::nullopt;
    }
    const nlohmann::json& counter = counters.at(name);
    return Counter{std::stoull(counter.value("count", "0")),
                   std::stoull(counter.value("capacity", "0"))};
}

}  // namespace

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
    server.is_retiring =
        field(field(json, "object_meta"), "labels").value("retiring", "") == "true";
    server.sessions = counter_in(status, "sessions");
    server.players = counter_in(status, "players");
    return server;
} catch (const std::exception&) {
    return std::nullopt;
}

std::string set_to(const Counter& counter) {
    return R"({"count":")" + std::to_string(counter.count) + R"(","capacity":")" +
           std::to_string(counter.capacity) + R"("})";
}

std::string set_capacity(std::uint64_t capacity) {
    return R"({"capacity":")" + std::to_string(capacity) + R"("})";
}

std::string lower_by(std::uint64_t amount) {
    return R"({"countDiff":"-)" + std::to_string(amount) + R"("})";
}

}  // namespace footfall::agones

#include "server/host/admin.hpp"

#include <cmath>

#include <nlohmann/json.hpp>

#include "server/host/metrics.hpp"

namespace footfall::server {
namespace {

/// How long /sessions waits for the sessions' next ticks, which hand over their figures.
constexpr std::chrono::milliseconds inspection_time{500};

double rounded(float value) {
    return std::round(static_cast<double>(value) * 1000) / 1000;
}

nlohmann::json describe_connection(const ConnectionStats& connection) {
    nlohmann::json json;
    // A string, because JavaScript's numbers cannot hold 64 bits.
    json["client_id"] = std::to_string(connection.identity.client_id);
    json["name"] = connection.identity.name;
    json["id"] = connection.player == 0 ? nlohmann::json{} : nlohmann::json(connection.player);
    json["round_trip_ms"] = rounded(connection.round_trip_ms);
    json["budget_kbit_s"] = connection.budget_kbit_s;
    json["loss_down"] = rounded(connection.loss_down);
    json["loss_up"] = rounded(connection.loss_up);
    json["late_commands"] = connection.late_commands;
    json["missing_commands"] = connection.missing_commands;
    json["repeated_commands"] = connection.repeated_commands;
    json["bad_payloads"] = connection.bad_payloads;
    return json;
}

nlohmann::json describe_session(const SessionStatus& session, bool answered) {
    nlohmann::json json;
    json["name"] = session.name;
    json["level"] = session.level;
    json["tick"] = session.tick;
    json["tick_rate"] = session.tick_rate;
    json["worker"] = session.worker;
    json["stalled"] = !answered;
    json["players"] = json["spectators"] = nlohmann::json::array();
    if (answered) {
        for (const ConnectionStats& connection : session.connections.get()) {
            const bool plays = connection.identity.role == transport::Role::player;
            json[plays ? "players" : "spectators"].push_back(describe_connection(connection));
        }
    }
    return json;
}

http::Response sessions_page(const HostStatus& status) {
    const auto deadline = std::chrono::steady_clock::now() + inspection_time;
    nlohmann::json json;
    json["draining"] = status.draining;
    json["sessions"] = nlohmann::json::array();
    for (const SessionStatus& session : status.sessions) {
        try {
            const auto outcome = session.connections.wait_until(deadline);
            json["sessions"].push_back(
                describe_session(session, outcome == std::future_status::ready));
        } catch (const std::future_error&) {
            continue;  // The session has just ended.
        }
    }
    return {200, json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n",
            "application/json"};
}

}  // namespace

http::Response answer_admin(const http::Visit& visit, const StatusSource& source) {
    if (const std::optional<http::Response> refusal = http::refusal_unless_read(visit)) {
        return *refusal;
    }
    const std::string_view path = visit.path;
    if (path != "/healthz" && path != "/readyz" && path != "/sessions" && path != "/metrics") {
        return {404, "the routes are /healthz, /readyz, /sessions and /metrics\n"};
    }
    const auto status = source(path == "/sessions" ? Detail::connections : Detail::totals);
    if (!status) {
        return {503, "the network thread does not answer\n"};
    }
    if (path == "/sessions") {
        return sessions_page(*status);
    }
    if (path == "/metrics") {
        return {200, metrics_text(*status), "text/plain; version=0.0.4; charset=utf-8"};
    }
    if (!status->ticking) {
        return {503, "ticks have stopped\n"};
    }
    if (path == "/readyz" && status->draining) {
        return {503, "draining\n"};
    }
    return {200, "ok\n"};
}

}  // namespace footfall::server

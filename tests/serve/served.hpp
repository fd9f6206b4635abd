#pragma once

#include <nlohmann/json.hpp>

#include "server/http/request.hpp"
#include "tests/process/process.hpp"

namespace footfall::test {

inline Arguments operator+(Arguments first, const Arguments& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// `footfall serve --json` on free ports, from the moment that it listens.
struct Served {
    Process process;
    std::string admin;
    std::string address;

    explicit Served(const Arguments& flags = {})
        : process{start_footfall(
              Arguments{"serve", "--json", "--listen", "127.0.0.1:0", "--admin", "127.0.0.1:0"} +
              flags)},
          admin{process.wait_for("admin pages at http://").value()},
          address{process.wait_for("listening on ").value()} {}

    Process start_bots(const Arguments& flags) const {
        return start_footfall(Arguments{"bot", "--connect", address} + flags);
    }

    /// Empty if the server does not answer.
    nlohmann::json sessions() const {
        const auto page = http::request(transport::parse_address(admin).value(),
                                        {.target = "/sessions"}, std::chrono::seconds{10});
        return page && page->status == 200 ? nlohmann::json::parse(page->body)["sessions"]
                                           : nlohmann::json::array();
    }

    /// The character of each client id that has one.
    std::map<std::string, int> characters() const {
        std::map<std::string, int> found;
        for (const nlohmann::json& session : sessions()) {
            for (const nlohmann::json& player : session["players"]) {
                if (!player["id"].is_null()) {
                    found[player["client_id"]] = player["id"];
                }
            }
        }
        return found;
    }

    bool reaches_tick(int tick) const {
        return eventually([&] {
            const nlohmann::json all = sessions();
            return !all.empty() && std::all_of(all.begin(), all.end(), [&](const auto& session) {
                return session["tick"] >= tick;
            });
        });
    }
};

}  // namespace footfall::test

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "tests/host/loopback.hpp"

namespace footfall::test {

TEST_CASE("an idle server is healthy and ready and its pages are read-only") {
    Loopback net;
    CHECK(net.get("/healthz").status == 200);
    CHECK(net.get("/readyz?probe=1").status == 200);
    CHECK(net.get("/sessions").body == "{\"draining\":false,\"sessions\":[]}\n");
    CHECK(net.get("/").status == 404);
    CHECK(net.get("/healthz", "POST").status == 405);
    CHECK(net.status().ticks.times.count() == 0);
}

TEST_CASE("names are text in the list of sessions and absent from the metrics") {
    const std::string name = R"(x"} 1 \ <b>{})";
    Loopback net;
    net.join(name, "127.0.0.1", name);
    nlohmann::json session;
    net.until([&] {
        session = nlohmann::json::parse(net.get("/sessions").body)["sessions"][0];
        return session["stalled"] == false;
    });
    CHECK(session["name"] == name);
    CHECK(session["level"] == "playground");
    CHECK(session["players"][0]["name"] == name);
    CHECK(session["players"][0].contains("round_trip_ms"));

    const std::string metrics = net.get("/metrics").body;
    CHECK(metrics.find("\nfootfall_players 1\n") != std::string::npos);
    CHECK(metrics.find("\"none\"") == std::string::npos);
    CHECK(metrics.find("<b>") == std::string::npos);
}

}  // namespace footfall::test

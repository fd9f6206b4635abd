#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "tests/host/loopback.hpp"

namespace footfall::test {
namespace {

/// A connection that has sent part of a request, and sends no more.
class Dawdler {
public:
    explicit Dawdler(const transport::Address& server) {
        const sockaddr_in peer{AF_INET, htons(server.port), {htonl(INADDR_LOOPBACK)}};
        REQUIRE(connect(socket_, reinterpret_cast<const sockaddr*>(&peer), sizeof peer) == 0);
        send(socket_, "GET /hea", 8, MSG_NOSIGNAL);
    }
    ~Dawdler() { close(socket_); }
    Dawdler(const Dawdler&) = delete;
    Dawdler& operator=(const Dawdler&) = delete;

    bool is_cut_off() const {
        char byte = 0;
        const auto size = recv(socket_, &byte, 1, MSG_DONTWAIT);
        return size == 0 || (size < 0 && errno == ECONNRESET);
    }

private:
    int socket_ = socket(AF_INET, SOCK_STREAM, 0);
};

}  // namespace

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
    CHECK(session["players"][0]["name"] == name);
    CHECK(session["players"][0].contains("round_trip_ms"));

    const std::string metrics = net.get("/metrics").body;
    CHECK(metrics.find("\nfootfall_players 1\n") != std::string::npos);
    CHECK(metrics.find("<b>") == std::string::npos);
}

TEST_CASE("an oversized request is refused") {
    Loopback net;
    // The server closes without reading the rest, so the client may see a reset and no answer.
    const auto response = http::request(net.host.admin_address().value(),
                                        {.target = "/healthz?" + std::string(20'000, 'x')}, 60s);
    CHECK((!response || response->status == 431));
    CHECK(net.get("/healthz?" + std::string(4000, 'x')).status == 200);
}

TEST_CASE("slow requests are cut off and cannot lock a probe out") {
    Loopback net;
    std::list<Dawdler> dawdlers;
    while (dawdlers.size() < http::max_connections + 10) {
        dawdlers.emplace_back(net.host.admin_address().value());
    }
    CHECK(net.get("/healthz").status == 200);
    CHECK(net.until([&] { return dawdlers.front().is_cut_off(); }));
    CHECK(net.until([&] { return dawdlers.back().is_cut_off(); }));
}

}  // namespace footfall::test

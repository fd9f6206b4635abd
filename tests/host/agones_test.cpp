#include "server/host/agones.hpp"

#include <doctest/doctest.h>

namespace footfall::test {
namespace {

/// The POST requests of a link that takes one turn and is then destroyed.
std::vector<std::string> posts_for(const server::HostStatus& status,
                                   const std::string& game_server) {
    std::vector<std::string> posts;
    const auto sidecar = [&](const http::Request& request) -> Result<http::Response> {
        if (request.method == "POST") {
            posts.push_back(request.target);
        }
        return http::Response{200, request.target == "/gameserver" ? game_server : "{}"};
    };
    const auto once = [&, asked = false](server::Detail) mutable {
        return std::exchange(asked, true) ? std::nullopt : std::optional{status};
    };
    {
        const server::AgonesLink link{sidecar, {.status = once}};
    }
    return posts;
}

}  // namespace

TEST_CASE("Agones gets health only while ticking and ready only if players may come") {
    using Posts = std::vector<std::string>;
    const std::string unscheduled = R"({"object_meta": null, "status": {"ports": null}})";
    CHECK(posts_for({}, unscheduled) == Posts{"/health", "/ready", "/shutdown"});
    CHECK(posts_for({.ticking = false}, unscheduled) == Posts{"/shutdown"});
    CHECK(posts_for({.draining = true}, unscheduled) == Posts{"/health", "/shutdown"});
    CHECK(posts_for({}, R"({"status": {"state": "Allocated"}})") == Posts{"/health", "/shutdown"});
    CHECK(posts_for({}, R"({"status": {"ports": [7]}})") == Posts{"/shutdown"});
    CHECK(posts_for({}, R"({"status": {"ports": [{"port": 65536}]}})") == Posts{"/shutdown"});
    CHECK(posts_for({}, "<html>") == Posts{"/shutdown"});
}

}  // namespace footfall::test

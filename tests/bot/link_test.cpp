#include <doctest/doctest.h>

#include <algorithm>

#include "client/socket/udp_socket.hpp"
#include "tools/bots/bad_link.hpp"

namespace footfall {
namespace {

using namespace std::chrono_literals;

TEST_CASE("a bad link delays by half the round trip, spread by the jitter, and loses its share") {
    bots::BadLink link{{.latency_ms = 150, .jitter_ms = 30, .loss_percent = 10}, 1};
    const std::array<std::uint8_t, 1> byte{};
    for (int i = 0; i < 4000; ++i) {
        link.put({}, byte, 0ms);
    }
    const auto arrivals_by = [&](transport::Time now) {
        int count = 0;
        while (link.take(now)) {
            ++count;
        }
        return count;
    };
    CHECK(arrivals_by(59ms) == 0);
    CHECK(arrivals_by(75ms) == doctest::Approx(1800).epsilon(0.06));
    CHECK(arrivals_by(90ms) == doctest::Approx(1800).epsilon(0.06));
    CHECK(arrivals_by(1h) == 0);
}

TEST_CASE("an address is a number or a name, with a port") {
    const transport::Address loopback = transport::Address::v4({127, 0, 0, 1}, 27500);
    CHECK(client::resolve_address("127.0.0.1:27500") == loopback);
    CHECK(client::resolve_address("localhost:27500") == loopback);
    CHECK(client::resolve_address("[::1]:9").value().is_loopback());
    CHECK_FALSE(client::resolve_address("localhost"));
    CHECK_FALSE(client::resolve_address("localhost:65536"));
    CHECK_FALSE(client::resolve_address("127.0.0.256:1"));
}

}  // namespace
}  // namespace footfall

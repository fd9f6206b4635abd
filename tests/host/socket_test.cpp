#include <doctest/doctest.h>

#include "tests/host/loopback.hpp"
#include "tests/support/files.hpp"

namespace footfall::test {
namespace {

Result<server::Host> start_at(const transport::Address& listen) {
    return server::Host::start(
        server::Catalogue::of(make_scene(playground_level(), default_tuning()).value(),
                              "playground"),
        {.listen = listen});
}

}  // namespace

// A client ignores whatever does not come from the address in its token.
TEST_CASE("on the wildcard a reply leaves from the address that was contacted") {
    Loopback net{{.listen = address("0.0.0.0:0")}};
    CHECK(net.join("default", "127.0.0.2").client.connected());
    CHECK(net.join("default", "127.0.0.3").client.connected());
}

TEST_CASE("IPv4 and IPv6 clients play together") {
    if (!start_at(address("[::1]:0"))) {
        skip("this machine has no IPv6 loopback");
        return;
    }
    Loopback net{{.listen = address("[::]:0")}};
    CHECK(net.join("default", "[::1]").client.connected());
    CHECK(net.join("default", "127.0.0.2").client.connected());
    CHECK(net.status().sessions.at(0).players == 2);
}

TEST_CASE("when one client's port closes the others notice nothing") {
    Loopback net;
    net.join();
    const auto& other = net.join();
    net.guests.pop_front();
    const std::uint64_t before = other.datagrams;
    CHECK(net.until([&] { return other.datagrams > before + 8; }));
    CHECK(other.client.connected());
    CHECK(net.status().sent.lost == 0);
}

TEST_CASE("junk of any size is counted and gets no answer") {
    Loopback net;
    client::UdpSocket socket = client::UdpSocket::open().value();
    std::uint64_t sent = 0;
    for (const std::size_t size : {0, 1, 17, 18, 1078, 1232, 1233, 9000}) {
        for (const std::uint8_t filling : std::array<std::uint8_t, 3>{0x00, 0x15, 0xFF}) {
            socket.send({net.host.address()}, std::vector<std::uint8_t>(size, filling));
            ++sent;
        }
    }
    CHECK(net.until([&] { return net.status().dropped_datagrams() == sent; }));
    CHECK(net.status().sent.datagrams == 0);
}

TEST_CASE("a port in use is named") {
    const Loopback net;
    const auto second = start_at(net.host.address());
    REQUIRE(!second);
    CHECK(second.error().message ==
          "cannot listen for UDP on " + to_string(net.host.address()) + ": Address already in use");
}

TEST_CASE("a draining server admits nobody and stops when its last player leaves") {
    Loopback net{{.drain_timeout = 1h}};
    auto& player = net.join();
    net.host.drain();
    CHECK(net.get("/readyz").status == 503);
    CHECK(net.join().client.reason() == transport::Reason::draining);
    CHECK(player.client.connected());
    player.client.disconnect(player.socket);
    CHECK(net.host.wait().hub.players == 0);
}

TEST_CASE("at the drain timeout the players are told") {
    Loopback net{{.drain_timeout = 50ms}};
    const auto& player = net.join();
    net.host.drain();
    CHECK(net.until([&] { return player.client.reason() == transport::Reason::shutdown; }));
}

}  // namespace footfall::test

#include <doctest/doctest.h>

#include "tests/transport/echo_server.hpp"

namespace footfall::test {

TEST_CASE("a payload that is doubled or altered or cut is dropped and counted") {
    EchoServer net;
    Caller& ada = net.connect(net.grant(1));
    ada.client.send(Datagram{1, 2, 3}, net.now, ada.tray);
    const Datagram packet = ada.tray.take()[0].second;
    int bad = 0;
    for (std::size_t bit = 0; bit < 8 * packet.size(); ++bit, bad += 2) {
        Datagram altered = packet;
        altered[bit / 8] ^= static_cast<std::uint8_t>(1U << bit % 8);
        net.deliver(ada.source, altered);
        net.deliver(ada.source, Bytes{packet}.first(bit / 8));
    }
    CHECK(net.payloads == 0);
    net.deliver(ada.source, packet);
    net.deliver(ada.source, packet);
    CHECK(net.payloads == 1);
    int dropped = 0;
    for (const auto& [drop, count] : net.drops) {
        dropped += count;
    }
    CHECK(dropped == bad + 1);
}

TEST_CASE("a client takes a payload once and only from its server") {
    EchoServer net;
    Client& client = net.connect(net.grant(1)).client;
    net.senders.begin()->second.send(Datagram{7}, net.now, net.from_server);
    const Datagram packet = net.from_server.take().back().second;
    CHECK(client.receive(at("203.0.113.9:1"), packet, net.now).empty());
    CHECK(client.receive(net.server_address, packet, net.now).size() == 1);
    CHECK(client.receive(net.server_address, packet, net.now).empty());
}

TEST_CASE("sequence numbers pass 2^16 with no hitch") {
    EchoServer net;
    Caller& ada = net.connect(net.grant(1));
    for (int i = 0; i < 700; ++i) {
        for (int j = 0; j < 100; ++j) {
            ada.client.send(Datagram{1}, net.now, ada.tray);
        }
        net.run(Wires::step);
    }
    CHECK(ada.payloads.size() == 70'000);
}

TEST_CASE("silence ends a connection at the token's timeout and not before") {
    EchoServer net;
    Caller& ada = net.connect(net.grant(1));
    ada.offline = true;
    net.run(9s);
    ada.offline = false;
    CHECK(net.echoes(ada));
    ada.offline = true;
    net.run(10'200ms);
    CHECK(ada.client.state() == ClientState::timed_out);
    CHECK(net.endings == std::vector{Reason::timed_out});
}

TEST_CASE("a client learns why the server ended its connection") {
    EchoServer net;
    const Caller& ada = net.connect(net.grant(1));
    net.server.disconnect(net.senders.begin()->first, Reason::shutdown, net.from_server);
    net.run(Wires::step);
    CHECK(ada.client.explanation() == "disconnected from 192.0.2.1:27500: the server shut down");
}

TEST_CASE("a connection follows its client to a new address within a second") {
    EchoServer net;
    Caller& ada = net.connect(net.grant(1));
    SUBCASE("a new port") {
        ada.move_to(at("198.51.100.1:9"));
    }
    SUBCASE("another family") {
        ada.move_to(at("[2001:db8::7]:9"));
    }
    SUBCASE("after 3 s of silence") {
        ada.offline = true;
        net.run(3s);
        ada.offline = false;
        ada.move_to(at("203.0.113.7:9"));
    }
    net.run(1s);
    CHECK(net.echoes(ada));
    CHECK(net.moves == 1);
    CHECK(net.identities.size() == 1);
}

TEST_CASE("a client that still receives at its old address is asked where it is") {
    EchoServer net;
    Caller& ada = net.connect(net.grant(1));
    ada.source = at("203.0.113.7:9");
    for (int i = 0; i < 100 && net.moves == 0; ++i) {
        ada.client.update(net.now, ada.tray);
        for (const auto& [route, datagram] : ada.tray.take()) {
            net.deliver(ada.source, datagram);
        }
        for (const auto& [route, datagram] : net.from_server.take()) {
            ada.client.receive(net.server_address, datagram, net.now);
        }
        net.server.update(net.now, net.calendar(), net.from_server);
        net.senders.begin()->second.update(net.now, net.from_server);
        net.now += Wires::step;
    }
    CHECK(net.senders.begin()->second.route().remote == ada.source);
}

TEST_CASE("a replayed packet never moves a connection") {
    EchoServer net;
    Caller& ada = net.connect(net.grant(1));
    const Address first = ada.source;
    for (const Address& address : {at("203.0.113.7:9"), first, at("203.0.113.8:9")}) {
        ada.move_to(address);
        net.run(1s);
    }
    REQUIRE(net.moves == 3);
    // These never reached the server, so it takes their copies for originals.
    ada.offline = true;
    net.run(1s);
    for (const Address& from : {at("203.0.113.7:9"), first, at("203.0.113.66:6")}) {
        for (const Datagram& datagram : ada.sent) {
            net.deliver(from, datagram);
            for (const auto& [route, reply] : net.from_server.take()) {
                CHECK(reply.size() < datagram.size());
            }
        }
    }
    ada.offline = false;
    CHECK(net.moves == 3);
    CHECK(net.echoes(ada));
}

}  // namespace footfall::test

#include <set>

#include <doctest/doctest.h>

#include "proto/transport/packet.hpp"
#include "proto/transport/token_history.hpp"
#include "tests/transport/echo_server.hpp"

namespace footfall::test {
namespace {

void check_ignored(EchoServer& net, const ConnectToken& token, Drop drop) {
    net.drops.clear();
    net.deliver(at("203.0.113.9:1"), write_request(token.sealed));
    CHECK(net.from_server.sent.empty());
    CHECK(net.drops == std::map<Drop, int>{{drop, 1}});
}

}  // namespace

TEST_CASE("a client with a token connects and exchanges payloads of every size") {
    EchoServer net;
    Grant grant = net.grant(7, "lobby");
    grant.identity.name = "Ada";
    Caller& ada = net.connect(grant);
    REQUIRE(ada.client.connected());
    CHECK(net.identities == std::vector{grant.identity});
    CHECK(net.echoes(ada, {9}));
    CHECK(net.echoes(ada, Datagram(max_payload_bytes, 9)));
    CHECK(ada.sent.back().size() <= max_datagram_bytes);

    net.run(60s);
    CHECK(net.echoes(ada));
    ada.client.disconnect(ada.tray);
    net.run(3s);
    CHECK(net.endings == std::vector{Reason::left});
    CHECK(net.drops.empty());
    CHECK(net.server.idle());
}

TEST_CASE("a token that is expired or made with another key or for another server is ignored") {
    EchoServer net;
    const ConnectToken old = net.token(net.grant(1));
    net.run(60s);
    check_ignored(net, old, Drop::token_expired);

    ConnectToken extended = old;
    extended.sealed.expires_at += 100;
    check_ignored(net, extended, Drop::token_other_key);
    check_ignored(net, mint_token(net.grant(1), random_key()).value(), Drop::token_other_key);

    Grant elsewhere = net.grant(1);
    elsewhere.servers = {at("192.0.2.2:27500"), at("192.0.2.1:27501")};
    check_ignored(net, net.token(elsewhere), Drop::token_other_server);
}

TEST_CASE("a token works from one address and only once") {
    EchoServer net;
    const ConnectToken token = net.token(net.grant(1));
    Caller& owner = net.call(token);
    net.run(Wires::step);
    check_ignored(net, token, Drop::token_reused);
    net.run(1s);
    REQUIRE(owner.client.connected());

    owner.client.disconnect(owner.tray);
    net.run(1s);
    check_ignored(net, token, Drop::token_reused);
    for (const Datagram& datagram : owner.sent) {
        net.deliver(owner.source, datagram);
    }
    CHECK(net.identities.size() == 1);
    CHECK(net.from_server.sent.empty());
}

TEST_CASE("a token that is used again after a restart repeats no nonce in either direction") {
    std::array<EchoServer, 2> runs;
    const ConnectToken token = runs[0].token(runs[0].grant(1));
    std::set<std::uint64_t> up;
    std::set<std::uint64_t> down;
    for (EchoServer& net : runs) {
        Caller& caller = net.call(token);
        net.run(1s);
        REQUIRE(net.echoes(caller));
        for (const auto& [sent, nonces] :
             {std::pair{&caller.sent, &up}, {&caller.received, &down}}) {
            for (const Datagram& datagram : *sent) {
                const auto packet = read_packet(datagram);
                CHECK((!packet || nonces->insert(packet->sequence).second));
            }
        }
    }
    CHECK(up.size() >= 20);
    CHECK(down.size() >= 20);
}

TEST_CASE("a token may name the public address where that is not the bound one") {
    EchoServer net;
    Grant grant = net.grant(1);
    grant.servers = {at("[2001:db8::1]:7000")};
    net.server.set_public_addresses(grant.servers);
    net.deliver(at("203.0.113.9:1"), write_request(net.token(grant).sealed));
    REQUIRE(net.from_server.sent.size() == 1);
    CHECK(net.from_server.sent[0].first == Route{at("203.0.113.9:1"), net.server_address});
}

TEST_CASE("a refused client is told why") {
    EchoServer net;
    for (std::uint64_t id = 1; id <= 4; ++id) {
        REQUIRE(net.connect(net.grant(id)).client.connected());
    }
    const Client& fifth = net.connect(net.grant(5)).client;
    CHECK(fifth.state() == ClientState::denied);
    CHECK(fifth.explanation() == "192.0.2.1:27500 refused: the server is full");
    net.refusal = Reason::draining;
    CHECK(net.connect(net.grant(6)).client.reason() == Reason::draining);
}

TEST_CASE("of two clients that race for the last place one is refused") {
    EchoServer net;
    for (std::uint64_t id = 1; id <= 5; ++id) {
        net.call(net.token(net.grant(id)));
    }
    net.run(1s);
    CHECK(net.senders.size() == 4);
    CHECK(net.callers.back().client.reason() == Reason::server_full);
}

TEST_CASE("another protocol version is refused by name at both ends") {
    EchoServer net;
    Grant grant = net.grant(1);
    grant.version = protocol_version + 1;
    const ConnectToken token = net.token(grant);
    const Client client{token, net.now};
    CHECK(client.state() == ClientState::token_for_other_version);
    CHECK(client.explanation().find("protocol version") != std::string::npos);

    net.deliver(at("203.0.113.9:1"), write_request(token.sealed));
    REQUIRE(net.from_server.sent.size() == 1);
    const Packet reply = read_packet(net.from_server.sent[0].second).value();
    CHECK(reply.type == PacketType::denied);
    CHECK(reason_in(reply.sequence) == Reason::other_version);
}

TEST_CASE("no reply to a stranger is as large as what it answers") {
    for (const Reason refusal : {Reason::none, Reason::session_full}) {
        EchoServer net;
        net.refusal = refusal;
        const auto request = write_request(net.token(net.grant(1)).sealed);
        net.deliver(at("203.0.113.9:1"), request);
        REQUIRE(net.from_server.sent.size() == 1);
        CHECK(net.from_server.take()[0].second.size() < request.size());
        for (; !net.server.idle(); net.now += 100ms) {
            net.server.update(net.now, net.calendar(), net.from_server);
        }
        CHECK(net.from_server.sent.empty());
    }
}

TEST_CASE("a client tries its token's servers in order and says how the last one failed") {
    EchoServer net;
    Grant grant = net.grant(1);
    grant.timeout_seconds = 2;
    grant.servers = {at("192.0.2.9:1"), net.server_address};
    const Caller& second_try = net.call(net.token(grant));
    grant.servers.pop_back();
    const Caller& unanswered = net.call(net.token(grant));
    grant.lifetime_seconds = 1;
    const Caller& expired = net.call(net.token(grant));
    net.run(3s);
    CHECK(second_try.client.connected());
    CHECK(unanswered.client.state() == ClientState::request_timed_out);
    CHECK(expired.client.state() == ClientState::token_expired);
}

TEST_CASE("a second client with a connected id is told so, and the first plays on") {
    EchoServer net;
    Caller& first = net.connect(net.grant(1));
    Caller& second = net.connect(net.grant(1));
    net.run(1s);
    CHECK(second.client.state() == ClientState::denied);
    CHECK(second.client.reason() == Reason::already_connected);
    CHECK(net.echoes(first));
    CHECK(net.endings.empty());
}

TEST_CASE("a connection that falls silent gives way, even if its last datagrams come late") {
    for (const Time late : {0ms, 400ms}) {
        EchoServer net;
        Caller& first = net.connect(net.grant(1));
        Caller& second = net.call(net.token(net.grant(1)));
        net.run(late);
        first.offline = true;
        net.run(1300ms);
        CHECK(net.echoes(second));
        CHECK(net.endings == std::vector{Reason::replaced});
    }
}

TEST_CASE("a full history forgets the token that expires first") {
    TokenHistory history{2};
    const Address owner = at("192.0.2.1:1");
    const Address other = at("192.0.2.2:1");
    for (const std::uint64_t expiry : {30, 10, 20}) {
        CHECK(history.claim({expiry, {}}, owner));
    }
    history.forget_expired(19);
    CHECK(!history.claim({20, {}}, other));
    CHECK(!history.claim({30, {}}, other));
    CHECK(history.claim({10, {}}, other));
}

}  // namespace footfall::test

#pragma once

#include <deque>
#include <map>
#include <utility>
#include <vector>

#include "proto/transport/client.hpp"
#include "proto/transport/server.hpp"

namespace footfall::test {

using namespace std::chrono_literals;
using namespace transport;

using Datagram = std::vector<std::uint8_t>;

inline Address at(std::string_view text) {
    return parse_address(text).value();
}

/// Keeps what is sent, for the test to deliver, lose, copy or alter.
struct Tray final : DatagramSink {
    std::vector<std::pair<Route, Datagram>> sent;

    void send(const Route& route, Bytes datagram) override {
        sent.emplace_back(route, Datagram{datagram.begin(), datagram.end()});
    }

    auto take() { return std::exchange(sent, {}); }
};

struct Caller {
    Client client;
    Address source;  ///< Where the server sees its datagrams come from.
    Address inbox;   ///< Where datagrams reach it.
    bool offline = false;
    std::vector<Datagram> payloads;  ///< That it has received.
    std::vector<Datagram> sent;
    std::vector<Datagram> received;
    Tray tray;

    void move_to(const Address& address) { source = inbox = address; }
};

/// Clients and one server on a virtual clock, 10 ms apart. A subclass supplies the server.
class Wires {
public:
    static constexpr std::uint64_t calendar_start = 1'800'000'000;
    static constexpr Time step = 10ms;

    Address server_address = at("192.0.2.1:27500");
    Key key{1, 2, 3};
    Time now = 1h;
    Tray from_server;
    std::deque<Caller> callers;

    virtual ~Wires() = default;

    std::uint64_t calendar() const { return calendar_start + (now - 1h) / 1s; }

    Grant grant(std::uint64_t client_id, std::string session = "default") const {
        return {{client_id, std::move(session)}, {server_address}, calendar()};
    }

    ConnectToken token(const Grant& terms) const { return mint_token(terms, key).value(); }

    /// Each caller gets an address of its own.
    Caller& call(const ConnectToken& connect_token) {
        const auto port = static_cast<std::uint16_t>(1000 + callers.size());
        const Address address = Address::v4({198, 51, 100, 1}, port);
        return callers.emplace_back(Caller{Client{connect_token, now}, address, address});
    }

    Caller& connect(const Grant& terms) {
        Caller& caller = call(token(terms));
        run(200ms);
        return caller;
    }

    void deliver(const Address& from, Bytes datagram) { serve({from, server_address}, datagram); }

    void run(Time duration) {
        for (const Time end = now + duration; now < end; now += step) {
            for (Caller& caller : callers) {
                send_from(caller);
            }
            advance(now % 100ms == 0ms);
            for (const auto& [route, datagram] : from_server.take()) {
                hand_out(route, datagram);
            }
        }
    }

protected:
    virtual void serve(const Route& route, Bytes datagram) = 0;
    virtual void advance(bool upkeep_is_due) = 0;

private:
    void send_from(Caller& caller) {
        caller.client.update(now, caller.tray);
        for (const auto& [route, datagram] : caller.tray.take()) {
            caller.sent.push_back(datagram);
            if (!caller.offline && route.remote == server_address) {
                deliver(caller.source, datagram);
            }
        }
    }

    void hand_out(const Route& route, Bytes datagram) {
        for (Caller& caller : callers) {
            if (!caller.offline && caller.inbox == route.remote) {
                caller.received.emplace_back(datagram.begin(), datagram.end());
                const Bytes payload = caller.client.receive(server_address, datagram, now);
                if (!payload.empty()) {
                    caller.payloads.emplace_back(payload.begin(), payload.end());
                }
            }
        }
    }
};

}  // namespace footfall::test

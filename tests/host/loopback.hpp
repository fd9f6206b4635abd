#pragma once

#include <ctime>
#include <list>

#include "client/socket/udp_socket.hpp"
#include "proto/transport/client.hpp"
#include "server/host/host.hpp"
#include "server/host/tick_schedule.hpp"
#include "server/http/request.hpp"
#include "sim/playground/playground.hpp"

namespace footfall::test {

using namespace std::chrono_literals;

inline transport::Address address(std::string_view text) {
    return transport::parse_address(text).value();
}

/// A real server, and clients that connect to it over real sockets.
class Loopback {
public:
    struct Guest {
        client::UdpSocket socket;
        transport::Client client;
        std::uint64_t datagrams = 0;
    };

    server::Host host;
    std::list<Guest> guests;

    explicit Loopback(server::HostOptions options = {}) : host{start(std::move(options))} {}

    /// Returns once it is connected or refused.
    Guest& join(std::string session = "default", std::string_view ip = "127.0.0.1",
                std::string name = "") {
        transport::Address server = address(std::string{ip} + ":0");
        server.port = host.address().port;
        const transport::Grant grant{{++last_id_, std::move(session), std::move(name)},
                                     {server},
                                     static_cast<std::uint64_t>(std::time(nullptr)),
                                     600,
                                     120};
        Guest& guest = guests.emplace_back(
            Guest{client::UdpSocket::open().value(),
                  {mint_token(grant, transport::development_key()).value(), now()}});
        until([&] { return guest.client.connected() || guest.client.ended(); });
        return guest;
    }

    /// Keeps the clients going until the condition holds. False after a minute.
    bool until(const std::function<bool()>& condition) {
        const auto deadline = now() + 60s;
        while (!condition()) {
            if (now() > deadline) {
                return false;
            }
            for (Guest& guest : guests) {
                while (const auto datagram = guest.socket.receive()) {
                    ++guest.datagrams;
                    guest.client.receive(datagram->from, datagram->bytes, now());
                }
                guest.client.update(now(), guest.socket);
            }
            idle_.wait(2ms);
        }
        return true;
    }

    server::HostStatus status() {
        std::optional<server::HostStatus> status;
        until([&] { return (status = host.status()).has_value(); });
        return status.value();
    }

    /// Tries again if a loaded machine makes the server miss its time limits.
    http::Response get(const std::string& target, const std::string& method = "GET") {
        Result<http::Response> response;
        until([&] {
            response = http::request(host.admin_address().value(), {method, target}, 10s);
            return response && !response->body.starts_with("the network thread");
        });
        return response.value();
    }

private:
    static transport::Time now() { return server::to_transport_time(server::HostClock::now()); }

    static server::Host start(server::HostOptions options) {
        options.admin = address("127.0.0.1:0");
        return server::Host::start(
                   server::Catalogue::of(make_scene(playground_level(), default_tuning()).value(),
                                         "playground"),
                   std::move(options))
            .value();
    }

    client::UdpSocket idle_ = client::UdpSocket::open().value();
    std::uint64_t last_id_ = 0;
};

}  // namespace footfall::test

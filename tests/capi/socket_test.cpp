#include <netinet/in.h>
#include <sys/socket.h>

#include <vector>

#include <doctest/doctest.h>

#include "client/socket/udp_socket.hpp"

namespace footfall::test {

TEST_CASE("a datagram that is too long takes one read of a client's socket, and gives no bytes") {
    client::UdpSocket socket = client::UdpSocket::open().value();
    // Both families have the port in the same place.
    sockaddr_in6 bound{};
    socklen_t size = sizeof bound;
    REQUIRE(getsockname(static_cast<int>(socket.handle()), reinterpret_cast<sockaddr*>(&bound),
                        &size) == 0);
    const transport::Route to_itself{
        transport::Address::v4({127, 0, 0, 1}, ntohs(bound.sin6_port))};
    for (const auto& [sent, read] : {std::pair{1233U, 0U}, {1232U, 1232U}}) {
        socket.send(to_itself, std::vector<std::uint8_t>(sent));
        socket.wait(std::chrono::minutes{1});
        CHECK(socket.receive().value().bytes.size() == read);
    }
    CHECK(!socket.receive());
}

}  // namespace footfall::test

#include "client/socket/udp_socket.hpp"

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#else
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>
#include <cerrno>
#endif

#include <algorithm>
#include <cstring>
#include <string>
#include <system_error>
#include <utility>

namespace footfall::client {
namespace {

using transport::Address;

constexpr std::intptr_t no_socket = -1;

#ifdef _WIN32

using NativeSocket = SOCKET;
using BufferSize = int;

void start_sockets() {
    // Never cleaned up: the engine that loaded this library may be using Winsock too.
    [[maybe_unused]] static const int started = [] {
        WSADATA data;
        return WSAStartup(MAKEWORD(2, 2), &data);
    }();
}

int last_socket_error() {
    return WSAGetLastError();
}

/// Winsock reports an ICMP error, or a datagram that was too long, in place of the next datagram.
bool more_may_follow(int error) {
    return error == WSAECONNRESET || error == WSAENETRESET || error == WSAEMSGSIZE;
}

bool set_socket_modes(NativeSocket handle) {
    u_long on = 1;
    return ioctlsocket(handle, static_cast<long>(FIONBIO), &on) == 0;
}

void close_socket(NativeSocket handle) {
    closesocket(handle);
}

void poll_socket(pollfd& wanted, int milliseconds) {
    WSAPoll(&wanted, 1, milliseconds);
}

#else

using NativeSocket = int;
using BufferSize = std::size_t;

void start_sockets() {}

int last_socket_error() {
    return errno;
}

bool more_may_follow(int error) {
    return error == EINTR || error == ECONNREFUSED;
}

bool set_socket_modes(NativeSocket handle) {
    return fcntl(handle, F_SETFL, O_NONBLOCK) == 0 && fcntl(handle, F_SETFD, FD_CLOEXEC) == 0;
}

void close_socket(NativeSocket handle) {
    close(handle);
}

void poll_socket(pollfd& wanted, int milliseconds) {
    poll(&wanted, 1, milliseconds);
}

#endif

NativeSocket native(std::intptr_t handle) {
    return static_cast<NativeSocket>(handle);
}

union SocketAddress {
    sockaddr_in6 v6;
    sockaddr_in v4;
    sockaddr any;
};

socklen_t size_of(const SocketAddress& address) {
    return address.any.sa_family == AF_INET6 ? sizeof address.v6 : sizeof address.v4;
}

SocketAddress to_native(const Address& address, bool as_v6) {
    SocketAddress result{};
    if (as_v6) {
        result.v6.sin6_family = AF_INET6;
        result.v6.sin6_port = htons(address.port);
        std::memcpy(&result.v6.sin6_addr, address.ip.data(), address.ip.size());
    } else {
        result.v4.sin_family = AF_INET;
        result.v4.sin_port = htons(address.port);
        std::memcpy(&result.v4.sin_addr, address.v4_bytes().data(), 4);
    }
    return result;
}

Address from_native(const SocketAddress& address) {
    if (address.any.sa_family == AF_INET) {
        std::array<std::uint8_t, 4> bytes{};
        std::memcpy(bytes.data(), &address.v4.sin_addr, bytes.size());
        return Address::v4(bytes, ntohs(address.v4.sin_port));
    }
    Address result{.port = ntohs(address.v6.sin6_port)};
    std::memcpy(result.ip.data(), &address.v6.sin6_addr, result.ip.size());
    return result;
}

bool set_option(std::intptr_t handle, int level, int name, int value) {
    return setsockopt(native(handle), level, name, reinterpret_cast<const char*>(&value),
                      sizeof value) == 0;
}

}  // namespace

Result<UdpSocket> UdpSocket::open() {
    start_sockets();
    int error = 0;
    for (const bool dual_stack : {true, false}) {
        UdpSocket result{
            static_cast<std::intptr_t>(socket(dual_stack ? AF_INET6 : AF_INET, SOCK_DGRAM, 0)),
            dual_stack};
        const std::intptr_t handle = result.handle_;
        const SocketAddress wildcard = to_native({}, dual_stack);
        if (handle != no_socket && set_socket_modes(native(handle)) &&
            (!dual_stack || set_option(handle, IPPROTO_IPV6, IPV6_V6ONLY, 0)) &&
            bind(native(handle), &wildcard.any, size_of(wildcard)) == 0) {
            // Room for a level's download between two frames. Less only makes it slower.
            set_option(handle, SOL_SOCKET, SO_RCVBUF, 1 << 20);
            return result;
        }
        error = last_socket_error();
    }
    return fail("cannot open a UDP socket: " + std::system_category().message(error));
}

UdpSocket::~UdpSocket() {
    if (handle_ != no_socket) {
        close_socket(native(handle_));
    }
}

UdpSocket::UdpSocket(UdpSocket&& other) noexcept
    : handle_{std::exchange(other.handle_, no_socket)}, dual_stack_{other.dual_stack_} {}

UdpSocket& UdpSocket::operator=(UdpSocket&& other) noexcept {
    std::swap(handle_, other.handle_);
    std::swap(dual_stack_, other.dual_stack_);
    return *this;
}

void UdpSocket::send(const transport::Route& route, transport::Bytes datagram) {
    if (dual_stack_ || route.remote.is_v4()) {
        const SocketAddress to = to_native(route.remote, dual_stack_);
        sendto(native(handle_), reinterpret_cast<const char*>(datagram.data()),
               static_cast<BufferSize>(datagram.size()), 0, &to.any, size_of(to));
    }
}

std::optional<UdpSocket::Datagram> UdpSocket::receive() {
    SocketAddress from{};
    socklen_t from_size = sizeof from;
    const auto size = recvfrom(native(handle_), reinterpret_cast<char*>(buffer_.data()),
                               static_cast<BufferSize>(buffer_.size()), 0, &from.any, &from_size);
    if (size < 0 && !more_may_follow(last_socket_error())) {
        return std::nullopt;
    }
    if (size < 0 || static_cast<std::size_t>(size) == buffer_.size()) {
        return Datagram{};
    }
    return Datagram{from_native(from), {buffer_.data(), static_cast<std::size_t>(size)}};
}

void UdpSocket::wait(transport::Time limit) const {
    using std::chrono::milliseconds;
    pollfd wanted{.fd = native(handle_), .events = POLLIN};
    const milliseconds bounded =
        std::clamp(std::chrono::ceil<milliseconds>(limit), milliseconds{0}, milliseconds{60'000});
    poll_socket(wanted, static_cast<int>(bounded.count()));
}

Result<Address> resolve_address(std::string_view text) {
    Result<Address> literal = transport::parse_address(text);
    const std::size_t colon = text.find(':');
    if (literal || colon == std::string_view::npos || colon != text.rfind(':') ||
        text.find_first_not_of("0123456789.") == colon) {
        return literal;
    }
    const Result<Address> with_port =
        transport::parse_address("0.0.0.0" + std::string{text.substr(colon)});
    if (!with_port) {
        return fail("the port in \"" + std::string{text} + "\" is not a number up to 65535");
    }
    const std::string host{text.substr(0, colon)};
    // A minimal system has no /etc/hosts, and would ask a name server for this.
    if (host == "localhost") {
        return Address::v4({127, 0, 0, 1}, with_port->port);
    }
    start_sockets();
    const addrinfo hints{.ai_socktype = SOCK_DGRAM};
    addrinfo* found = nullptr;
    if (const int error = getaddrinfo(host.c_str(), nullptr, &hints, &found); error != 0) {
        return fail("cannot find the host \"" + host + "\": " + gai_strerror(error));
    }
    const addrinfo* chosen = found;
    for (const addrinfo* each = found; each != nullptr && chosen->ai_family != AF_INET;
         each = each->ai_next) {
        chosen = each->ai_family == AF_INET ? each : chosen;
    }
    SocketAddress address{};
    std::memcpy(&address, chosen->ai_addr,
                std::min<std::size_t>(chosen->ai_addrlen, sizeof address));
    freeaddrinfo(found);
    return Address{from_native(address).ip, with_port->port};
}

}  // namespace footfall::client

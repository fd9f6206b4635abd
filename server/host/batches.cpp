#include "server/host/batches.hpp"

#include <linux/sock_diag.h>

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>
#include <utility>

namespace footfall::server {
namespace {

/// Room for a few ticks of a thousand players' datagrams.
constexpr int socket_buffer_bytes = 4 << 20;

bool set_option(const BoundSocket& socket, int level, int option, int value) {
    return setsockopt(socket.descriptor, level, option, &value, sizeof value) == 0;
}

transport::Address address_from(const in_addr& ip, std::uint16_t port) {
    return transport::Address::v4(std::bit_cast<std::array<std::uint8_t, 4>>(ip), port);
}

transport::Address address_from(const in6_addr& ip, std::uint16_t port) {
    return {std::bit_cast<std::array<std::uint8_t, 16>>(ip), port};
}

template <class T>
T read_as(const void* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

template <class T>
void write_peer(msghdr& message, const T& peer) {
    std::memcpy(message.msg_name, &peer, sizeof peer);
    message.msg_namelen = sizeof peer;
}

template <class T>
void write_control(msghdr& message, int level, int type, const T& value) {
    message.msg_controllen = CMSG_SPACE(sizeof value);
    auto* control = static_cast<cmsghdr*>(message.msg_control);
    control->cmsg_level = level;
    control->cmsg_type = type;
    control->cmsg_len = CMSG_LEN(sizeof value);
    std::memcpy(CMSG_DATA(control), &value, sizeof value);
}

}  // namespace

void prepare_for_batches(const BoundSocket& socket) {
    // Only a privileged process may pass net.core.rmem_max; any other gets that much.
    if (!set_option(socket, SOL_SOCKET, SO_RCVBUFFORCE, socket_buffer_bytes)) {
        set_option(socket, SOL_SOCKET, SO_RCVBUF, socket_buffer_bytes);
    }
    if (!set_option(socket, SOL_SOCKET, SO_SNDBUFFORCE, socket_buffer_bytes)) {
        set_option(socket, SOL_SOCKET, SO_SNDBUF, socket_buffer_bytes);
    }
    if (socket.address.is_wildcard()) {
        const bool v4 = socket.address.is_v4();
        set_option(socket, v4 ? IPPROTO_IP : IPPROTO_IPV6, v4 ? IP_PKTINFO : IPV6_RECVPKTINFO, 1);
    }
}

std::uint64_t overflows_of(const BoundSocket& socket) {
    std::array<std::uint32_t, SK_MEMINFO_VARS> figures{};
    socklen_t size = sizeof figures;
    getsockopt(socket.descriptor, SOL_SOCKET, SO_MEMINFO, figures.data(), &size);
    return figures[SK_MEMINFO_DROPS];
}

Batch::Batch(const BoundSocket& socket)
    : socket_{socket}, on_wildcard_{socket.address.is_wildcard()} {
    for (std::size_t i = 0; i < capacity; ++i) {
        Slot& slot = slots_[i];
        slot.extent = {slot.bytes.data(), slot.bytes.size()};
        messages_[i].msg_hdr = {.msg_name = &slot.peer,
                                .msg_iov = &slot.extent,
                                .msg_iovlen = 1,
                                .msg_control = slot.control.data()};
    }
}

ReceiveBatch::ReceiveBatch(const BoundSocket& socket) : Batch{socket} {
    size_ = capacity;
}

std::size_t ReceiveBatch::fill() {
    for (mmsghdr& used : std::span{messages_}.first(size_)) {
        used.msg_hdr.msg_namelen = sizeof(Slot::peer);
        used.msg_hdr.msg_controllen = on_wildcard_ ? sizeof(Slot::control) : 0;
    }
    // The socket is not connected, so Linux keeps ICMP errors from it.
    size_ = std::max(
        0, recvmmsg(socket_.descriptor, messages_.data(), capacity, MSG_DONTWAIT, nullptr));
    traffic_.datagrams += size_;
    for (const mmsghdr& message : std::span{messages_}.first(size_)) {
        traffic_.bytes += message.msg_len;
    }
    return size_;
}

transport::Route ReceiveBatch::route(std::size_t index) {
    const sockaddr_in6& peer = slots_[index].peer;
    const std::uint16_t port = ntohs(peer.sin6_port);
    transport::Route route{peer.sin6_family == AF_INET
                               ? address_from(read_as<sockaddr_in>(&peer).sin_addr, port)
                               : address_from(peer.sin6_addr, port),
                           socket_.address};
    if (cmsghdr* control = CMSG_FIRSTHDR(&messages_[index].msg_hdr)) {
        const void* data = CMSG_DATA(control);
        route.local = control->cmsg_level == IPPROTO_IP
                          ? address_from(read_as<in_pktinfo>(data).ipi_addr, route.local.port)
                          : address_from(read_as<in6_pktinfo>(data).ipi6_addr, route.local.port);
    }
    return route;
}

transport::Bytes ReceiveBatch::bytes(std::size_t index) const {
    return {slots_[index].bytes.data(), messages_[index].msg_len};
}

void SendBatch::send(const transport::Route& route, transport::Bytes datagram) {
    assert(datagram.size() <= transport::max_datagram_bytes);
    if (size_ == capacity) {
        flush();
    }
    Slot& slot = slots_[size_];
    msghdr& message = messages_[size_++].msg_hdr;
    std::memcpy(slot.bytes.data(), datagram.data(), datagram.size());
    slot.extent.iov_len = datagram.size();
    const std::uint16_t port = htons(route.remote.port);
    if (socket_.address.is_v4()) {
        write_peer(message,
                   sockaddr_in{AF_INET, port, std::bit_cast<in_addr>(route.remote.v4_bytes())});
        if (on_wildcard_) {
            write_control(
                message, IPPROTO_IP, IP_PKTINFO,
                in_pktinfo{.ipi_spec_dst = std::bit_cast<in_addr>(route.local.v4_bytes())});
        }
    } else {
        write_peer(message,
                   sockaddr_in6{AF_INET6, port, 0, std::bit_cast<in6_addr>(route.remote.ip)});
        if (on_wildcard_) {
            write_control(message, IPPROTO_IPV6, IPV6_PKTINFO,
                          in6_pktinfo{std::bit_cast<in6_addr>(route.local.ip)});
        }
    }
}

void SendBatch::flush() {
    for (std::span rest = std::span{messages_}.first(std::exchange(size_, 0)); !rest.empty();) {
        const int sent = sendmmsg(socket_.descriptor, rest.data(),
                                  static_cast<unsigned>(rest.size()), MSG_DONTWAIT);
        if (sent <= 0) {
            // The error is the first datagram's, so one unreachable client costs the others
            // nothing.
            ++traffic_.lost;
            rest = rest.subspan(1);
            continue;
        }
        for (const mmsghdr& message : rest.first(sent)) {
            ++traffic_.datagrams;
            traffic_.bytes += message.msg_len;
        }
        rest = rest.subspan(sent);
    }
}

}  // namespace footfall::server

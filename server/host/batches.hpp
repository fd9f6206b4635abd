#pragma once

// Asio moves one datagram in each system call and cannot say which local address it came to, so
// these use Linux's recvmmsg and sendmmsg on Asio's socket.

#include <netinet/in.h>
#include <sys/socket.h>

#include <array>

#include "proto/transport/datagram.hpp"
#include "server/host/status.hpp"

namespace footfall::server {

/// A bound UDP socket, which someone else owns.
struct BoundSocket {
    int descriptor = -1;
    transport::Address address;
};

/// Asks for large buffers and, on a wildcard address, for the destination of each datagram.
void prepare_for_batches(const BoundSocket& socket);

/// How many datagrams the system has dropped because the socket's buffer was full.
std::uint64_t overflows_of(const BoundSocket& socket);

/// The memory that one batched system call reads or writes.
class Batch {
public:
    static constexpr std::size_t capacity = 64;

    explicit Batch(const BoundSocket& socket);
    Batch(const Batch&) = delete;
    Batch& operator=(const Batch&) = delete;

    const Traffic& traffic() const { return traffic_; }

protected:
    struct Slot {
        sockaddr_in6 peer;  ///< Or a sockaddr_in.
        iovec extent;
        alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(in6_pktinfo))> control;
        /// One byte more than is allowed, so that a longer datagram is not cut to a valid size.
        std::array<std::uint8_t, transport::max_datagram_bytes + 1> bytes;
    };

    BoundSocket socket_;
    bool on_wildcard_;
    std::array<Slot, capacity> slots_{};
    std::array<mmsghdr, capacity> messages_{};
    std::size_t size_ = 0;
    Traffic traffic_;
};

class ReceiveBatch : public Batch {
public:
    explicit ReceiveBatch(const BoundSocket& socket);

    /// Reads what has arrived, up to `capacity`, and returns how many. It never blocks.
    std::size_t fill();

    transport::Route route(std::size_t index);
    transport::Bytes bytes(std::size_t index) const;
};

/// Each thread that sends has its own. A datagram that the system refuses is counted and lost.
class SendBatch final : public Batch, public transport::DatagramSink {
public:
    using Batch::Batch;

    void send(const transport::Route& route, transport::Bytes datagram) override;
    void flush();
};

}  // namespace footfall::server

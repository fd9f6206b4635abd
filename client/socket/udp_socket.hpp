#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "proto/transport/datagram.hpp"

namespace footfall::client {

/// A client's UDP socket, on POSIX and Windows. It never blocks, and starts no thread.
class UdpSocket final : public transport::DatagramSink {
public:
    struct Datagram {
        transport::Address from;
        transport::Bytes bytes;  ///< They last until the next `receive`.
    };

    /// On a port that the system picks. It reaches IPv4, and IPv6 too if the machine has that.
    static Result<UdpSocket> open();

    ~UdpSocket();
    UdpSocket(UdpSocket&& other) noexcept;
    UdpSocket& operator=(UdpSocket&& other) noexcept;

    /// A datagram that the system will not take is lost, as it might be on the way.
    void send(const transport::Route& route, transport::Bytes datagram) override;

    /// The next that has arrived. One that is longer than `max_datagram_bytes` or cannot be read
    /// comes as an empty one, so that a caller which limits its calls limits its work.
    std::optional<Datagram> receive();

    /// Returns when a datagram has arrived, or after that long.
    void wait(transport::Time limit) const;

    /// The descriptor or SOCKET, for a caller that waits on many.
    std::intptr_t handle() const { return handle_; }

private:
    UdpSocket(std::intptr_t handle, bool dual_stack) : handle_{handle}, dual_stack_{dual_stack} {}

    std::intptr_t handle_;
    bool dual_stack_;
    /// One byte more than fits, to tell a datagram that is too long.
    std::array<std::uint8_t, transport::max_datagram_bytes + 1> buffer_{};
};

/// Reads "HOST:PORT", where the host is an IP address or a name. Looking a name up may block.
/// Where a name has both kinds of address, it gives the IPv4 one.
Result<transport::Address> resolve_address(std::string_view text);

}  // namespace footfall::client

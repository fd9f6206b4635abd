#pragma once

#include <functional>
#include <memory>
#include <utility>  // Boost 1.74 needs it, and does not include it.

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>

#include "server/host/batches.hpp"
#include "server/host/tick_schedule.hpp"

namespace footfall::server {

/// The server's UDP port, read on the thread that runs its `io_context`.
class Port {
public:
    using Receiver = std::function<void(ReceiveBatch& batch, std::size_t count)>;

    static Result<std::unique_ptr<Port>> open(boost::asio::io_context& io,
                                              const transport::Address& address);

    /// From now on, hands each batch that arrives to the receiver.
    void listen(Receiver receiver);

    const BoundSocket& socket() const { return bound_; }
    Traffic received() const;

private:
    explicit Port(boost::asio::ip::udp::socket socket);

    void wait();
    void read();

    boost::asio::ip::udp::socket socket_;
    BoundSocket bound_;
    ReceiveBatch batch_;
    Receiver receiver_;
    HostClock::time_point last_wait_;
};

}  // namespace footfall::server

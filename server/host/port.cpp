#include "server/host/port.hpp"

#include <thread>

#include <boost/asio/post.hpp>

#include "server/http/endpoint.hpp"

namespace footfall::server {
namespace {

/// Waking costs more than a datagram does, so a busy port is read this often and no more.
constexpr std::chrono::milliseconds shortest_read_interval{2};
/// A port is busy when its next datagram comes this soon.
constexpr std::chrono::milliseconds busy_gap{1};

}  // namespace

Result<std::unique_ptr<Port>> Port::open(boost::asio::io_context& io,
                                         const transport::Address& address) {
    boost::asio::ip::udp::socket socket{io};
    if (const auto error = http::bind_to(socket, address, false)) {
        return fail("cannot listen for UDP on " + to_string(address) + ": " + error.message());
    }
    return std::unique_ptr<Port>{new Port{std::move(socket)}};
}

Port::Port(boost::asio::ip::udp::socket socket)
    : socket_{std::move(socket)},
      bound_{socket_.native_handle(), http::to_address(socket_.local_endpoint())},
      batch_{bound_} {
    prepare_for_batches(bound_);
}

void Port::listen(Receiver receiver) {
    receiver_ = std::move(receiver);
    boost::asio::post(socket_.get_executor(), [this] { read(); });
}

Traffic Port::received() const {
    return {batch_.traffic().datagrams, batch_.traffic().bytes, overflows_of(bound_)};
}

void Port::wait() {
    socket_.async_wait(boost::asio::socket_base::wait_read,
                       [this](boost::system::error_code error) {
                           if (error != boost::asio::error::operation_aborted) {
                               read();
                           }
                       });
}

void Port::read() {
    const std::size_t count = batch_.fill();
    receiver_(batch_, count);
    if (count == Batch::capacity) {
        // Through the queue, so that a flood cannot starve timers and signals.
        boost::asio::post(socket_.get_executor(), [this] { read(); });
        return;
    }
    const auto now = HostClock::now();
    if (now - last_wait_ < busy_gap) {
        // Not a timer: while Asio waits for one, every datagram still wakes it.
        std::this_thread::sleep_for(shortest_read_interval);
    }
    last_wait_ = HostClock::now();
    wait();
}

}  // namespace footfall::server

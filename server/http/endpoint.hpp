#pragma once

#include <utility>  // Boost 1.74 needs it, and does not include it.

#include <boost/asio/ip/basic_endpoint.hpp>
#include <boost/asio/ip/v6_only.hpp>

#include "proto/transport/address.hpp"

namespace footfall::http {

template <class Protocol>
typename Protocol::endpoint to_endpoint(const transport::Address& address) {
    if (address.is_v4()) {
        return {boost::asio::ip::address_v4{address.v4_bytes()}, address.port};
    }
    return {boost::asio::ip::address_v6{address.ip}, address.port};
}

template <class Protocol>
transport::Address to_address(const boost::asio::ip::basic_endpoint<Protocol>& endpoint) {
    const boost::asio::ip::address ip = endpoint.address();
    return ip.is_v4() ? transport::Address::v4(ip.to_v4().to_bytes(), endpoint.port())
                      : transport::Address{ip.to_v6().to_bytes(), endpoint.port()};
}

/// Opens and binds a socket or an acceptor. [::] takes IPv4 too, whatever the system's default.
template <class Socket>
boost::system::error_code bind_to(Socket& socket, const transport::Address& address,
                                  bool reuse_address) {
    const auto endpoint = to_endpoint<typename Socket::protocol_type>(address);
    boost::system::error_code error;
    if (socket.open(endpoint.protocol(), error); error) {
        return error;
    }
    if (!address.is_v4()) {
        socket.set_option(boost::asio::ip::v6_only{false}, error);
    }
    socket.set_option(typename Socket::reuse_address{reuse_address}, error);
    socket.bind(endpoint, error);
    return error;
}

}  // namespace footfall::http

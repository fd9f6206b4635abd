#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "sim/result.hpp"

namespace footfall::transport {

/// An IP address and a port. IPv4 is held as ::ffff:a.b.c.d, so each address has one form.
struct Address {
    std::array<std::uint8_t, 16> ip{};  ///< In network order.
    std::uint16_t port = 0;

    static Address v4(std::array<std::uint8_t, 4> bytes, std::uint16_t port);

    bool is_v4() const;
    std::array<std::uint8_t, 4> v4_bytes() const { return {ip[12], ip[13], ip[14], ip[15]}; }
    bool is_loopback() const;
    bool is_wildcard() const;  ///< 0.0.0.0 or ::

    auto operator<=>(const Address&) const = default;
};

/// Reads "192.0.2.1:27500" or "[2001:db8::1]:27500". Looking up a host's name is the caller's job.
Result<Address> parse_address(std::string_view text);

std::string to_string(const Address& address);

}  // namespace footfall::transport

#pragma once

#include <string>
#include <vector>

#include "client/socket/udp_socket.hpp"

namespace footfall::hosting {

constexpr const char* default_game_address = "127.0.0.1:27500";
constexpr const char* default_admin_address = "127.0.0.1:27501";

/// The address that a flag gives. An error names the flag.
inline Result<transport::Address> flag_address(const std::string& flag, const std::string& text) {
    return client::resolve_address(text).map_error(
        [&](const Error& error) { return Error{flag + ": " + error.message}; });
}

/// Addresses for clients to send to, so neither wildcards nor port 0.
inline Result<std::vector<transport::Address>> reachable_addresses(
    const std::string& flag, const std::vector<std::string>& texts) {
    std::vector<transport::Address> addresses;
    for (const std::string& text : texts) {
        const auto address = flag_address(flag, text);
        if (!address) {
            return fail(address.error());
        }
        if (address->is_wildcard() || address->port == 0) {
            return fail(flag + ": no client can send to " + to_string(*address) +
                        "; give the address and port that clients reach");
        }
        addresses.push_back(*address);
    }
    return addresses;
}

}  // namespace footfall::hosting

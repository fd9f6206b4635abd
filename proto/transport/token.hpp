#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "proto/transport/datagram.hpp"
#include "proto/transport/identity.hpp"
#include "proto/transport/key.hpp"

namespace footfall::transport {

constexpr std::size_t token_bytes = 2048;
constexpr std::size_t max_token_servers = 32;

/// What a backend decides when it lets someone play.
struct Grant {
    Identity identity;
    std::vector<Address> servers;         ///< The client tries them in order.
    std::uint64_t unix_seconds = 0;       ///< Now.
    std::uint32_t lifetime_seconds = 60;  ///< How long the token can start a connection.
    std::int32_t timeout_seconds = 10;    ///< The silence that ends a connection; below 1: none.
    std::uint16_t version = protocol_version;
};

/// The part of a token that both the client and the server learn.
struct Terms {
    std::int32_t timeout_seconds = 0;
    std::vector<Address> servers;
    Key client_to_server{};
    Key server_to_client{};
};

/// The part of a token that the client passes on, and only the private key opens.
struct SealedToken {
    std::uint64_t protocol_id = 0;
    std::uint64_t expires_at = 0;
    std::array<std::uint8_t, 24> nonce{};
    std::array<std::uint8_t, 1024> data{};
};

/// A netcode 1.02 connect token, as its client sees it. It makes one connection.
struct ConnectToken {
    std::uint64_t created_at = 0;
    SealedToken sealed;
    Terms terms;
};

/// What a server finds in a sealed token.
struct OpenToken {
    std::uint64_t client_id = 0;
    Terms terms;
    UserData user_data{};
};

Result<ConnectToken> mint_token(const Grant& grant, const Key& private_key);

/// Nothing if another key sealed it, or if it was altered or is malformed.
std::optional<OpenToken> open_token(const SealedToken& sealed, const Key& private_key);

std::array<std::uint8_t, token_bytes> write_token(const ConnectToken& token);
std::string to_base64(const ConnectToken& token);

/// Reads a token's 2,048 bytes, or those bytes in base64.
Result<ConnectToken> read_token(Bytes bytes);

}  // namespace footfall::transport

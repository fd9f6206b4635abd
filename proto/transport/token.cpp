#include "proto/transport/token.hpp"

#include <sodium.h>

#include "proto/transport/crypto.hpp"
#include "proto/transport/wire.hpp"

namespace footfall::transport {
namespace {

constexpr std::uint8_t ipv4_type = 1;
constexpr std::uint8_t ipv6_type = 2;

using PrivatePart = std::array<std::uint8_t, sizeof(SealedToken::data) - tag_bytes>;

void write_address(WireWriter& out, const Address& address) {
    out.number(address.is_v4() ? ipv4_type : ipv6_type);
    if (address.is_v4()) {
        out.bytes(address.v4_bytes());
    } else {
        // Each 16-bit group is little-endian, like every other number.
        for (std::size_t i = 0; i < address.ip.size(); ++i) {
            out.number(address.ip[i ^ 1U]);
        }
    }
    out.number(address.port);
}

std::optional<Address> read_address(WireReader& in) {
    Address address;
    const auto type = in.number<std::uint8_t>();
    if (type == ipv4_type) {
        std::array<std::uint8_t, 4> bytes{};
        in.fill(bytes);
        address = Address::v4(bytes, 0);
    } else if (type == ipv6_type) {
        for (std::size_t i = 0; i < address.ip.size(); ++i) {
            address.ip[i ^ 1U] = in.number<std::uint8_t>();
        }
    } else {
        return std::nullopt;
    }
    address.port = in.number<std::uint16_t>();
    return address;
}

void write_terms(WireWriter& out, const Terms& terms) {
    out.number(static_cast<std::uint32_t>(terms.timeout_seconds));
    out.number(static_cast<std::uint32_t>(terms.servers.size()));
    for (const Address& server : terms.servers) {
        write_address(out, server);
    }
    out.bytes(terms.client_to_server);
    out.bytes(terms.server_to_client);
}

/// Takes at most 680 bytes, which both parts of a token have room for.
std::optional<Terms> read_terms(WireReader& in) {
    Terms terms;
    terms.timeout_seconds = static_cast<std::int32_t>(in.number<std::uint32_t>());
    const auto count = in.number<std::uint32_t>();
    if (count == 0 || count > max_token_servers) {
        return std::nullopt;
    }
    for (std::uint32_t i = 0; i < count; ++i) {
        const auto server = read_address(in);
        if (!server) {
            return std::nullopt;
        }
        terms.servers.push_back(*server);
    }
    in.fill(terms.client_to_server);
    in.fill(terms.server_to_client);
    return terms;
}

auto token_associated_data(const SealedToken& sealed) {
    std::array<std::uint8_t, version_info.size() + 16> data{};
    WireWriter out{data};
    out.bytes(version_info);
    out.number(sealed.protocol_id);
    out.number(sealed.expires_at);
    return data;
}

Result<ConnectToken> read_binary_token(Bytes bytes) {
    if (bytes.size() != token_bytes) {
        return fail("a connect token has 2048 bytes, and this has " + std::to_string(bytes.size()));
    }
    WireReader in{bytes};
    if (!in.expect(version_info)) {
        return fail("not a connect token: it does not begin with \"NETCODE 1.02\"");
    }
    ConnectToken token;
    token.sealed.protocol_id = in.number<std::uint64_t>();
    token.created_at = in.number<std::uint64_t>();
    token.sealed.expires_at = in.number<std::uint64_t>();
    in.fill(token.sealed.nonce);
    in.fill(token.sealed.data);
    auto terms = read_terms(in);
    if (!terms) {
        return fail("the connect token does not list 1 to 32 IPv4 or IPv6 servers");
    }
    if (token.created_at > token.sealed.expires_at) {
        return fail("the connect token expires before it was made");
    }
    token.terms = std::move(*terms);
    return token;
}

}  // namespace

Result<ConnectToken> mint_token(const Grant& grant, const Key& private_key) {
    if (grant.servers.empty() || grant.servers.size() > max_token_servers) {
        return fail("a token names 1 to 32 servers, not " + std::to_string(grant.servers.size()));
    }
    const auto user_data = write_user_data(grant.identity);
    if (!user_data) {
        return fail(user_data.error());
    }
    ConnectToken token{
        .created_at = grant.unix_seconds,
        .sealed = {protocol_id(grant.version), grant.unix_seconds + grant.lifetime_seconds},
        .terms = {grant.timeout_seconds, grant.servers, random_key(), random_key()}};
    fill_random(token.sealed.nonce);

    PrivatePart plain{};
    WireWriter out{plain};
    out.number(grant.identity.client_id);
    write_terms(out, token.terms);
    out.bytes(*user_data);
    const auto associated = token_associated_data(token.sealed);
    crypto_aead_xchacha20poly1305_ietf_encrypt(
        token.sealed.data.data(), nullptr, plain.data(), plain.size(), associated.data(),
        associated.size(), nullptr, token.sealed.nonce.data(), private_key.data());
    return token;
}

std::optional<OpenToken> open_token(const SealedToken& sealed, const Key& private_key) {
    PrivatePart plain;
    const auto associated = token_associated_data(sealed);
    if (crypto_aead_xchacha20poly1305_ietf_decrypt(
            plain.data(), nullptr, nullptr, sealed.data.data(), sealed.data.size(),
            associated.data(), associated.size(), sealed.nonce.data(), private_key.data()) != 0) {
        return std::nullopt;
    }
    WireReader in{plain};
    OpenToken token{.client_id = in.number<std::uint64_t>()};
    auto terms = read_terms(in);
    if (!terms) {
        return std::nullopt;
    }
    token.terms = std::move(*terms);
    in.fill(token.user_data);
    return token;
}

std::array<std::uint8_t, token_bytes> write_token(const ConnectToken& token) {
    std::array<std::uint8_t, token_bytes> bytes{};
    WireWriter out{bytes};
    out.bytes(version_info);
    out.number(token.sealed.protocol_id);
    out.number(token.created_at);
    out.number(token.sealed.expires_at);
    out.bytes(token.sealed.nonce);
    out.bytes(token.sealed.data);
    write_terms(out, token.terms);
    return bytes;
}

std::string to_base64(const ConnectToken& token) {
    constexpr int variant = sodium_base64_VARIANT_ORIGINAL;
    std::vector<char> text(sodium_base64_encoded_len(token_bytes, variant));
    return sodium_bin2base64(text.data(), text.size(), write_token(token).data(), token_bytes,
                             variant);
}

Result<ConnectToken> read_token(Bytes bytes) {
    if (bytes.size() != token_bytes && bytes.size() <= 2 * token_bytes) {
        if (const auto decoded = from_base64(text_of(bytes))) {
            return read_binary_token(*decoded);
        }
    }
    return read_binary_token(bytes);
}

}  // namespace footfall::transport

// Tokens, their sealed part, their user data, key files and addresses.

#include <cassert>

#include <sodium.h>

#include "proto/transport/token.hpp"
#include "proto/transport/wire.hpp"

namespace {

using namespace footfall::transport;

template <class Array>
Array padded(Bytes bytes) {
    Array array{};
    std::copy_n(bytes.begin(), std::min(bytes.size(), array.size()), array.begin());
    return array;
}

/// Seals any bytes as a backend with the key could, so that the fuzzer gets past the cipher.
void open_as_private_part(Bytes bytes) {
    SealedToken sealed{.data = padded<decltype(SealedToken::data)>(bytes)};
    const auto associated = padded<std::array<std::uint8_t, 29>>(version_info);
    const Key key = development_key();
    crypto_aead_xchacha20poly1305_ietf_encrypt(sealed.data.data(), nullptr, sealed.data.data(),
                                               1008, associated.data(), associated.size(), nullptr,
                                               sealed.nonce.data(), key.data());
    if (const auto token = open_token(sealed, key)) {
        assert(!token->terms.servers.empty() && token->terms.servers.size() <= max_token_servers);
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const Bytes bytes{data, size};
    const auto whole = padded<std::array<std::uint8_t, token_bytes>>(bytes);
    for (const Bytes form : {bytes, Bytes{whole}}) {
        if (const auto token = read_token(form)) {
            assert(read_token(write_token(*token))->terms.servers == token->terms.servers);
        }
    }
    open_as_private_part(bytes);
    if (const auto identity = read_user_data(1, padded<UserData>(bytes))) {
        // Params that share their bytes can outgrow a token once they are written out in full.
        const auto written = write_user_data(*identity);
        assert(written ? read_user_data(1, *written) == *identity
                       : written.error().message.starts_with("the player's params take "));
    }
    if (const auto key = parse_key(text_of(bytes))) {
        assert(parse_key(to_hex(*key)) == *key);
    }
    if (const auto address = parse_address(text_of(bytes))) {
        assert(parse_address(to_string(*address)) == *address);
    }
    return 0;
}

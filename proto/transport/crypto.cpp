#include "proto/transport/crypto.hpp"

#include <cstdlib>

#include <sodium.h>

#include "proto/transport/wire.hpp"

namespace footfall::transport {
namespace {

std::array<std::uint8_t, 12> nonce_of(std::uint64_t sequence) {
    std::array<std::uint8_t, 12> nonce{};
    WireWriter{std::span{nonce}.subspan(4)}.number(sequence);
    return nonce;
}

}  // namespace

void start_sodium() {
    if (sodium_init() < 0) {
        std::abort();
    }
}

void fill_random(std::span<std::uint8_t> bytes) {
    start_sodium();
    randombytes_buf(bytes.data(), bytes.size());
}

void encrypt(std::span<std::uint8_t> out, Bytes plain, Bytes associated, std::uint64_t sequence,
             const Key& key) {
    assert(out.size() >= plain.size() + tag_bytes);
    crypto_aead_chacha20poly1305_ietf_encrypt(out.data(), nullptr, plain.data(), plain.size(),
                                              associated.data(), associated.size(), nullptr,
                                              nonce_of(sequence).data(), key.data());
}

bool decrypt(std::span<std::uint8_t> out, Bytes sealed, Bytes associated, std::uint64_t sequence,
             const Key& key) {
    assert(out.size() + tag_bytes >= sealed.size());
    return crypto_aead_chacha20poly1305_ietf_decrypt(
               out.data(), nullptr, nullptr, sealed.data(), sealed.size(), associated.data(),
               associated.size(), nonce_of(sequence).data(), key.data()) == 0;
}

std::optional<std::vector<std::uint8_t>> from_base64(std::string_view text) {
    text = text.substr(0, text.find_last_not_of("= \t\r\n") + 1);
    // libsodium would skip zero bytes too, as the end of its list of characters to skip.
    if (text.empty() || text.find('\0') != std::string_view::npos) {
        return std::nullopt;
    }
    std::vector<std::uint8_t> bytes(text.size());
    for (const int variant :
         {sodium_base64_VARIANT_ORIGINAL_NO_PADDING, sodium_base64_VARIANT_URLSAFE_NO_PADDING}) {
        std::size_t size = 0;
        if (sodium_base642bin(bytes.data(), bytes.size(), text.data(), text.size(), " \t\r\n",
                              &size, nullptr, variant) == 0) {
            bytes.resize(size);
            return bytes;
        }
    }
    return std::nullopt;
}

}  // namespace footfall::transport

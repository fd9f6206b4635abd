#pragma once

#include <optional>
#include <string>
#include <vector>

#include "proto/transport/datagram.hpp"
#include "proto/transport/key.hpp"

namespace footfall::transport {

constexpr std::size_t tag_bytes = 16;

/// Lets libsodium pick its fastest code and open its generator. Any number of calls is fine.
void start_sodium();

void fill_random(std::span<std::uint8_t> bytes);

/// ChaCha20-Poly1305 with a sequence number as the nonce. Writes `plain.size() + tag_bytes` bytes.
void encrypt(std::span<std::uint8_t> out, Bytes plain, Bytes associated, std::uint64_t sequence,
             const Key& key);

/// Writes `sealed.size() - tag_bytes` bytes, or returns false.
bool decrypt(std::span<std::uint8_t> out, Bytes sealed, Bytes associated, std::uint64_t sequence,
             const Key& key);

/// Standard or URL-safe, padded or not. White space is skipped.
std::optional<std::vector<std::uint8_t>> from_base64(std::string_view text);

}  // namespace footfall::transport

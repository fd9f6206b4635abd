#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "sim/result.hpp"

namespace footfall::transport {

using Key = std::array<std::uint8_t, 32>;

Key random_key();

/// From the operating system's generator: for client ids and seeds.
std::uint64_t random_u64();

/// The published key that servers and bots use when they are given none. It protects nothing.
Key development_key();

/// Reads the contents of a key file: 64 hex digits, base64, or the 32 bytes themselves.
/// An error never quotes the contents.
Result<Key> parse_key(std::string_view contents);

std::string to_hex(const Key& key);

}  // namespace footfall::transport

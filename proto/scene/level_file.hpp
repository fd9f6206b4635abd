#pragma once

// A cooked level as a file of its own (*.ffl). Recordings and the protocol carry the bare bytes of
// `encode_level`, since they have versions and checksums already.

#include "proto/scene/codec.hpp"

namespace footfall::codec {

inline constexpr std::uint32_t level_file_version = 1;
inline constexpr std::size_t level_file_header_bytes = 24;
inline constexpr std::size_t max_level_file_bytes =
    level_file_header_bytes + max_cooked_level_bytes;

std::vector<std::uint8_t> encode_level_file(const Level& level);

/// Whether the bytes begin as such a file does, though they may be damaged further on.
bool is_level_file(std::span<const std::uint8_t> bytes);

/// Takes any bytes at any alignment. A level that it returns has passed `check_level`.
Result<Level> decode_level_file(std::span<const std::uint8_t> bytes);

}  // namespace footfall::codec

#pragma once

// A scene's level and tuning as FlatBuffers (proto/schema/scene.fbs), exact to the bit.

#include <cstdint>
#include <span>
#include <vector>

#include "sim/result.hpp"
#include "sim/state/level.hpp"
#include "sim/state/tuning.hpp"

namespace footfall::codec {

/// Room for the most triangles that a level may have, with no vertex shared.
inline constexpr std::size_t max_cooked_level_bytes = 320U << 20U;
inline constexpr std::size_t max_cooked_tuning_bytes = 256U << 10U;

/// Files keep a level's labels. What a client is sent, and so the level's hash, leaves them out.
enum class Labels : std::uint8_t { left_out, kept };

std::vector<std::uint8_t> encode_level(const Level& level, Labels labels = Labels::left_out);

/// Takes any bytes at any alignment. A level that it returns has passed `check_level`.
Result<Level> decode_level(std::span<const std::uint8_t> bytes);

std::vector<std::uint8_t> encode_tuning(const Tuning& tuning);

/// A key that the bytes lack takes its default, and one from a later version is skipped. A tuning
/// that it returns has passed `check_tuning`.
Result<Tuning> decode_tuning(std::span<const std::uint8_t> bytes);

/// XXH3. The hash of a level or a tuning is this, of its encoded bytes.
std::uint64_t hash_bytes(std::span<const std::uint8_t> bytes);

}  // namespace footfall::codec

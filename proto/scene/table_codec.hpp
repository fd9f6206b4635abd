#pragma once

// A `Table` as a FlexBuffers map, which any FlatBuffers library can read without a schema. A `Vec3`
// is a fixed typed vector of three floats.

#include <cstdint>
#include <span>
#include <vector>

#include "sim/state/value.hpp"

namespace footfall::codec {

/// An empty table has no bytes.
std::vector<std::uint8_t> encode_table(const Table& table);

/// The result has passed `check_table`. Text is not checked to be UTF-8.
Result<Table> decode_table(std::span<const std::uint8_t> bytes);

}  // namespace footfall::codec

#pragma once

// A game's script as a FlatBuffer (`Script` in proto/schema/scene.fbs).

#include <cstdint>
#include <span>
#include <vector>

#include "sim/result.hpp"
#include "sim/state/declarations.hpp"

namespace footfall::codec {

/// Room for the largest script that loads, with its files' names.
inline constexpr std::size_t max_cooked_script_bytes = 2U << 20U;

/// No files are no bytes.
std::vector<std::uint8_t> encode_script(const ScriptFiles& files);

/// Takes any bytes at any alignment. `with_script` then loads the files, and checks them.
Result<ScriptFiles> decode_script(std::span<const std::uint8_t> bytes);

}  // namespace footfall::codec

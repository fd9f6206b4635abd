#pragma once

// A chunk's commands, laid out for compression: each as its difference from the one in the same
// place of the tick before, one player's after another's, and split into a plane for each byte.

#include <cstdint>
#include <span>

#include "sim/state/command.hpp"

namespace footfall::recording {

inline constexpr std::size_t command_planes = 10;

/// `commands` holds `counts[0]` of the first tick, then those of the second, and so on. `planes`
/// has `command_planes` bytes for each.
void commands_to_planes(std::span<const Command> commands, std::span<const std::uint32_t> counts,
                        std::span<std::uint8_t> planes);

void commands_from_planes(std::span<const std::uint8_t> planes,
                          std::span<const std::uint32_t> counts, std::span<Command> commands);

}  // namespace footfall::recording

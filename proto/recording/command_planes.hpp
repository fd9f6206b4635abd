#pragma once

// Commands as byte planes of differences, which compress well. See docs/recording-format.md.

#include <cstdint>
#include <span>

#include "sim/state/command.hpp"

namespace footfall::recording {

/// Which part of each command a set of planes holds.
enum class Planes : std::uint8_t {
    first_release,  ///< All that `first_release_command` keeps.
    more_buttons,   ///< The rest of `pressed` and `held`.
};

/// The bytes that one command has in them.
constexpr std::size_t plane_count(Planes part) {
    return part == Planes::first_release ? 10 : 8;
}

/// `counts` has each tick's number of commands, and `planes` has `plane_count` bytes for each.
void commands_to_planes(Planes part, std::span<const Command> commands,
                        std::span<const std::uint32_t> counts, std::span<std::uint8_t> planes);

/// Read the first release's planes first: the others add to them.
void commands_from_planes(Planes part, std::span<const std::uint8_t> planes,
                          std::span<const std::uint32_t> counts, std::span<Command> commands);

}  // namespace footfall::recording

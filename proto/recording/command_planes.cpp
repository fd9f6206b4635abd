#include "proto/recording/command_planes.hpp"

#include <algorithm>
#include <array>
#include <cassert>

namespace footfall::recording {
namespace {

using Lanes = std::array<std::uint16_t, plane_count(Planes::first_release) / 2>;

Lanes lanes_of(Planes part, const Command& command) {
    const auto lane = [](auto value) { return static_cast<std::uint16_t>(value); };
    if (part == Planes::first_release) {
        return {lane(command.right), lane(command.forward), lane(command.yaw), lane(command.pitch),
                lane(button_byte(command) | command.rewind << 8U)};
    }
    const Command known = first_release_command(command);
    const std::uint32_t pressed = command.pressed ^ known.pressed;
    const std::uint32_t held = command.held ^ known.held;
    return {lane(pressed), lane(pressed >> 16U), lane(held), lane(held >> 16U)};
}

void take_lanes(Planes part, const Lanes& lanes, Command& command) {
    if (part == Planes::first_release) {
        const auto axis = [&](std::size_t i) { return static_cast<std::int16_t>(lanes[i]); };
        command = with_button_byte({axis(0), axis(1), axis(2), axis(3)},
                                   static_cast<std::uint8_t>(lanes[4]));
        command.rewind = static_cast<std::uint8_t>(lanes[4] >> 8U);
    } else {
        command.pressed |= lanes[0] | std::uint32_t{lanes[1]} << 16U;
        command.held |= lanes[2] | std::uint32_t{lanes[3]} << 16U;
    }
}

/// 0, -1, 1, -2 ... become 0, 1, 2, 3 ..., so that a small change has a high byte of zero.
std::uint16_t zigzag(std::uint16_t change) {
    return static_cast<std::uint16_t>(change << 1U ^ ((change & 0x8000U) != 0 ? 0xFFFFU : 0U));
}

std::uint16_t unzigzag(std::uint16_t code) {
    return static_cast<std::uint16_t>(code >> 1U ^ ((code & 1U) != 0 ? 0xFFFFU : 0U));
}

/// Calls `visit(index of a command, its index in a plane, lanes of the one before it)`.
template <class Visit>
void in_plane_order(std::span<const std::uint32_t> counts, Visit visit) {
    const std::uint32_t places = counts.empty() ? 0 : std::ranges::max(counts);
    std::size_t stored = 0;
    for (std::uint32_t place = 0; place < places; ++place) {
        Lanes previous{};
        std::size_t tick_start = 0;
        for (const std::uint32_t count : counts) {
            if (place < count) {
                visit(tick_start + place, stored++, previous);
            }
            tick_start += count;
        }
    }
}

}  // namespace

void commands_to_planes(Planes part, std::span<const Command> commands,
                        std::span<const std::uint32_t> counts, std::span<std::uint8_t> planes) {
    assert(planes.size() == commands.size() * plane_count(part));
    in_plane_order(counts, [&](std::size_t index, std::size_t stored, Lanes& previous) {
        const Lanes lanes = lanes_of(part, commands[index]);
        for (std::size_t lane = 0; lane < plane_count(part) / 2; ++lane) {
            const auto code = zigzag(static_cast<std::uint16_t>(lanes[lane] - previous[lane]));
            planes[2 * lane * commands.size() + stored] = static_cast<std::uint8_t>(code);
            planes[(2 * lane + 1) * commands.size() + stored] =
                static_cast<std::uint8_t>(code >> 8U);
        }
        previous = lanes;
    });
}

void commands_from_planes(Planes part, std::span<const std::uint8_t> planes,
                          std::span<const std::uint32_t> counts, std::span<Command> commands) {
    assert(planes.size() == commands.size() * plane_count(part));
    in_plane_order(counts, [&](std::size_t index, std::size_t stored, Lanes& lanes) {
        for (std::size_t lane = 0; lane < plane_count(part) / 2; ++lane) {
            const auto code =
                static_cast<std::uint16_t>(planes[2 * lane * commands.size() + stored] |
                                           planes[(2 * lane + 1) * commands.size() + stored] << 8U);
            lanes[lane] = static_cast<std::uint16_t>(lanes[lane] + unzigzag(code));
        }
        take_lanes(part, lanes, commands[index]);
    });
}

}  // namespace footfall::recording

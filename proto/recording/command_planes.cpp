#include "proto/recording/command_planes.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

namespace footfall::recording {
namespace {

/// The four axes, then the buttons and the rewind.
using Lanes = std::array<std::uint16_t, command_planes / 2>;
static_assert(sizeof(Command) == sizeof(Lanes), "a new member needs a new field in the schema");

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

void commands_to_planes(std::span<const Command> commands, std::span<const std::uint32_t> counts,
                        std::span<std::uint8_t> planes) {
    assert(planes.size() == commands.size() * command_planes);
    in_plane_order(counts, [&](std::size_t index, std::size_t stored, Lanes& previous) {
        const auto lanes = std::bit_cast<Lanes>(commands[index]);
        for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
            const auto code = zigzag(static_cast<std::uint16_t>(lanes[lane] - previous[lane]));
            planes[2 * lane * commands.size() + stored] = static_cast<std::uint8_t>(code);
            planes[(2 * lane + 1) * commands.size() + stored] =
                static_cast<std::uint8_t>(code >> 8U);
        }
        previous = lanes;
    });
}

void commands_from_planes(std::span<const std::uint8_t> planes,
                          std::span<const std::uint32_t> counts, std::span<Command> commands) {
    assert(planes.size() == commands.size() * command_planes);
    in_plane_order(counts, [&](std::size_t index, std::size_t stored, Lanes& lanes) {
        for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
            const auto code =
                static_cast<std::uint16_t>(planes[2 * lane * commands.size() + stored] |
                                           planes[(2 * lane + 1) * commands.size() + stored] << 8U);
            lanes[lane] = static_cast<std::uint16_t>(lanes[lane] + unzigzag(code));
        }
        commands[index] = std::bit_cast<Command>(lanes);
    });
}

}  // namespace footfall::recording

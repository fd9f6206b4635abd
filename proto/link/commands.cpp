#include "proto/link/commands.hpp"

#include <cassert>

#include "proto/snapshot/row.hpp"

namespace footfall::link {
namespace {

using snapshot::Group;

/// The ticks skipped, and then each member's change from the command before.
using CommandLayout = snapshot::Layout<Group<4>, Group<11, 11>, Group<7, 7>, Group<4, 1>>;

constexpr unsigned count_bits = 6;

std::uint32_t change(std::int16_t from, std::int16_t to) {
    return static_cast<std::uint32_t>(static_cast<std::int16_t>(to - from));
}

template <class Member>
void add_change(Member& member, std::uint32_t amount) {
    member = static_cast<Member>(static_cast<std::uint32_t>(member) + amount);
}

/// The buttons that `button_byte` leaves out.
constexpr std::uint32_t other_held = ~bit(Button::run);
constexpr std::uint32_t other_pressed = ~std::uint32_t{UINT8_MAX} | bit(Button::run);

void write_all(snapshot::BitWriter& out, std::span<const TimedCommand> commands,
               snapshot::Dialect dialect) {
    out.clear();
    out.write(commands.size(), count_bits);
    std::uint64_t next_tick = commands.front().tick;
    Command last;
    for (const auto& [tick, command] : commands) {
        CommandLayout::write(
            out,
            {static_cast<std::uint32_t>(tick - next_tick), change(last.right, command.right),
             change(last.forward, command.forward), change(last.yaw, command.yaw),
             change(last.pitch, command.pitch), change(button_byte(last), button_byte(command)),
             change(last.rewind, command.rewind)});
        if (dialect != snapshot::Dialect::first_release) {
            out.write_sized((command.held ^ last.held) & other_held);
            out.write_sized(command.pressed & other_pressed);
        }
        next_tick = tick + 1;
        last = command;
    }
}

}  // namespace

void write_commands(snapshot::BitWriter& out, std::span<const TimedCommand> commands,
                    snapshot::Dialect dialect) {
    assert(!commands.empty() && commands.size() <= max_packet_commands);
    write_all(out, commands, dialect);
    while (out.bytes().size() > max_packed_command_bytes) {
        commands = commands.first(commands.size() * 3 / 4);
        write_all(out, commands, dialect);
    }
}

bool read_commands(std::span<const std::uint8_t> bytes, std::uint64_t first_tick,
                   snapshot::Dialect dialect, std::vector<TimedCommand>& commands) {
    snapshot::BitReader in{bytes};
    commands.resize(in.read(count_bits));
    std::uint64_t next_tick = first_tick;
    Command command;
    for (TimedCommand& timed : commands) {
        const auto [skipped, right, forward, yaw, pitch, buttons, rewind] = CommandLayout::read(in);
        add_change(command.right, right);
        add_change(command.forward, forward);
        add_change(command.yaw, yaw);
        add_change(command.pitch, pitch);
        const std::uint32_t held = command.held;
        command =
            with_button_byte(command, static_cast<std::uint8_t>(button_byte(command) + buttons));
        add_change(command.rewind, rewind);
        if (dialect != snapshot::Dialect::first_release) {
            command.held |= (held ^ in.read_sized()) & other_held;
            command.pressed |= in.read_sized() & other_pressed;
        }
        timed = {next_tick + skipped, command};
        next_tick = timed.tick + 1;
    }
    return in.ok();
}

}  // namespace footfall::link

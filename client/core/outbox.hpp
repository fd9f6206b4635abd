#pragma once

#include <span>
#include <vector>

#include "proto/link/commands.hpp"
#include "proto/link/presses.hpp"

namespace footfall::client {

/// Turns input into commands, and keeps each until the server has it or has no more use for it.
class Outbox {
public:
    Outbox() { unacked_.reserve(link::max_packet_commands + 1); }

    void set_input(const Command& input) {
        held_ = input;
        presses_.add(input.pressed);
    }

    /// Makes the command for a tick later than all before, as a server of that dialect will get it.
    Command make(std::uint64_t tick, std::uint8_t rewind, snapshot::Dialect dialect) {
        // The server takes nothing older than its newest command, so no packet may leave out a
        // press. When they fill a packet, more of them wait here.
        const bool room = unacked_.size() < link::max_packet_commands ||
                          !std::ranges::all_of(unacked_, has_press);
        Command command = held_;
        command.pressed = 0;
        command = room ? presses_.put_in(command) : command;
        command.rewind = rewind;
        if (dialect == snapshot::Dialect::first_release) {
            command = first_release_command(command);
        }
        unacked_.push_back({tick, command});
        if (unacked_.size() > link::max_packet_commands) {
            unacked_.erase(std::ranges::find_if_not(unacked_, has_press));
        }
        return command;
    }

    /// The server has the commands before `received_until`, and has played those before `played`.
    void acknowledge(std::uint64_t received_until, std::uint64_t played) {
        std::erase_if(unacked_, [&](const link::TimedCommand& entry) {
            return entry.tick < received_until || (entry.tick < played && !has_press(entry));
        });
    }

    /// At most `max_packet_commands`.
    std::span<const link::TimedCommand> unacked() const { return unacked_; }

private:
    static bool has_press(const link::TimedCommand& entry) { return entry.command.pressed != 0; }

    Command held_;
    link::Presses presses_;
    std::vector<link::TimedCommand> unacked_;
};

}  // namespace footfall::client

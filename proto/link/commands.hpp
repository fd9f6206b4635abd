#pragma once

#include <span>
#include <vector>

#include "proto/snapshot/bits.hpp"
#include "proto/snapshot/dialect.hpp"
#include "sim/state/command.hpp"

namespace footfall::link {

inline constexpr std::size_t max_packet_commands = 48;
/// What a payload has room for beside its other fields.
inline constexpr std::size_t max_packed_command_bytes = 1100;

struct TimedCommand {
    std::uint64_t tick = 0;
    Command command;

    bool operator==(const TimedCommand&) const = default;
};

/// Replaces the contents of `out` with the first of 1 to `max_packet_commands` commands, whose
/// ticks rise: all of them, unless they are too large. The first tick is not written.
void write_commands(snapshot::BitWriter& out, std::span<const TimedCommand> commands,
                    snapshot::Dialect dialect);

/// Replaces the contents of `commands`. False if the bytes are malformed.
bool read_commands(std::span<const std::uint8_t> bytes, std::uint64_t first_tick,
                   snapshot::Dialect dialect, std::vector<TimedCommand>& commands);

/// What the server plays in ticks that have no command, so that a client can foresee it.
class StandIn {
public:
    explicit StandIn(std::uint32_t tick_rate) : limit_{tick_rate / 4} {}

    void follow(const Command& command) {
        last_ = command;
        last_.pressed = 0;
        repeats_left_ = limit_;
    }

    bool repeating() const { return repeats_left_ > 0; }

    /// The last command without its presses for 250 ms, and after that only its look.
    Command next() {
        if (!repeating()) {
            return {.yaw = last_.yaw, .pitch = last_.pitch};
        }
        --repeats_left_;
        return last_;
    }

private:
    std::uint32_t limit_;
    std::uint32_t repeats_left_ = 0;
    Command last_;
};

}  // namespace footfall::link

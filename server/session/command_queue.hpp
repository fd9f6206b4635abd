#pragma once

#include <bit>
#include <span>
#include <utility>
#include <vector>

#include "proto/link/commands.hpp"
#include "proto/link/presses.hpp"
#include "proto/link/terms.hpp"

namespace footfall::server {

struct CommandCounts {
    std::uint64_t late = 0;
    std::uint64_t missing = 0;
    std::uint64_t repeated = 0;
};

/// How early a command arrived, for steering its client's clock.
struct CommandTiming {
    std::uint64_t tick = 0;
    std::int16_t early = link::not_timed;
};

/// Turns whatever one client sends into exactly one command a tick, with each press in it once.
class CommandQueue {
public:
    explicit CommandQueue(std::uint32_t tick_rate)
        : waiting_(std::bit_ceil(tick_rate)), tick_rate_{tick_rate}, stand_in_{tick_rate} {}

    /// `next_tick` is the next to be played, and is due in `ticks_left`, from 0 to 1. Commands more
    /// than a second ahead of it are not taken, so their client sends them again.
    void receive(std::span<const link::TimedCommand> commands, std::uint64_t next_tick,
                 double ticks_left);

    /// Call once for each tick, in order.
    Command take(std::uint64_t tick);

    /// Where that tick's command waits.
    const link::TimedCommand& slot_of(std::uint64_t tick) const {
        return waiting_[tick & (waiting_.size() - 1)];
    }

    /// The tick after the last command received.
    std::uint64_t received_until() const { return received_until_; }

    /// Of the command that had the least time to spare since the last call.
    CommandTiming take_timing() { return std::exchange(timing_, {}); }

    const CommandCounts& counts() const { return counts_; }

private:
    void time(std::uint64_t tick, double ticks_early);

    std::vector<link::TimedCommand> waiting_;  ///< By tick, in a ring.
    std::uint32_t tick_rate_;
    std::uint64_t received_until_ = 0;
    bool started_ = false;
    link::Presses presses_;
    link::StandIn stand_in_;
    CommandTiming timing_;
    CommandCounts counts_;
};

}  // namespace footfall::server

#include "server/session/command_queue.hpp"

#include <cmath>

namespace footfall::server {

void CommandQueue::receive(std::span<const link::TimedCommand> commands, std::uint64_t next_tick,
                           double ticks_left) {
    bool timed = false;
    for (const link::TimedCommand& entry : commands) {
        if (entry.tick < received_until_) {
            continue;
        }
        if (!std::exchange(timed, true)) {
            time(entry.tick,
                 static_cast<double>(entry.tick) - static_cast<double>(next_tick) + ticks_left);
        }
        if (entry.tick >= next_tick + tick_rate_) {
            return;
        }
        received_until_ = entry.tick + 1;
        if (entry.tick >= next_tick) {
            waiting_[entry.tick & (waiting_.size() - 1)] = entry;
        } else {
            // Its tick has gone, but it is still the best guess at what the player wants.
            ++counts_.late;
            presses_.add(entry.command.pressed);
            stand_in_.follow(entry.command);
        }
    }
}

Command CommandQueue::take(std::uint64_t tick) {
    if (received_until_ == 0) {
        return {};
    }
    if (const link::TimedCommand& entry = slot_of(tick); entry.tick == tick) {
        presses_.add(entry.command.pressed);
        stand_in_.follow(entry.command);
        started_ = true;
        return presses_.put_in(entry.command);
    }
    // A client's first command is for a tick some way ahead; those before it are not missed.
    if (started_ || counts_.late > 0) {
        ++counts_.missing;
        counts_.repeated += stand_in_.repeating() ? 1 : 0;
    }
    return presses_.put_in(stand_in_.next());
}

void CommandQueue::time(std::uint64_t tick, double ticks_early) {
    const auto early = static_cast<std::int16_t>(
        std::clamp(std::floor(ticks_early * link::early_units_per_tick), -32767.0, 32767.0));
    if (timing_.early == link::not_timed || early < timing_.early) {
        timing_ = {tick, early};
    }
}

}  // namespace footfall::server

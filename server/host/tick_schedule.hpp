#pragma once

#include <chrono>
#include <cstdint>

#include "proto/transport/datagram.hpp"

namespace footfall::server {

using HostClock = std::chrono::steady_clock;

inline transport::Time to_transport_time(HostClock::time_point time) {
    return std::chrono::floor<transport::Time>(time.time_since_epoch());
}

/// After a stall, a session plays at most this many ticks back to back and gives up the rest.
constexpr std::uint64_t max_catch_up_ticks = 15;

/// When one session's ticks are due. Each time comes from the tick's number and not from the tick
/// before, so neither rounding nor lateness adds up.
class TickSchedule {
public:
    /// Ticks fall on whole periods from `origin`, starting with the first that is after `now`.
    TickSchedule(HostClock::time_point origin, std::uint32_t rate, HostClock::time_point now)
        : origin_{origin}, rate_{rate}, next_{ticks_due_by(now)} {}

    HostClock::time_point due() const {
        return origin_ + std::chrono::seconds{next_ / rate_} +
               std::chrono::nanoseconds{(next_ % rate_ * billion + rate_ - 1) / rate_};
    }

    /// Puts the first tick off by one period if need be, to start in an odd period or an even one.
    void start_in(bool odd_period) { next_ += (next_ % 2 == 1) == odd_period ? 0 : 1; }

    /// Takes the tick that is due, and returns how many it had to give up first.
    std::uint64_t begin_tick(HostClock::time_point now) {
        const std::uint64_t end = ticks_due_by(now);
        const std::uint64_t bearable = next_ + max_catch_up_ticks;
        const std::uint64_t skipped = end > bearable ? end - bearable : 0;
        next_ += skipped + 1;
        return skipped;
    }

private:
    static constexpr std::uint64_t billion = 1'000'000'000;

    std::uint64_t ticks_due_by(HostClock::time_point now) const {
        if (now < origin_) {
            return 0;
        }
        const std::uint64_t elapsed = std::chrono::nanoseconds{now - origin_}.count();
        return elapsed / billion * rate_ + elapsed % billion * rate_ / billion + 1;
    }

    HostClock::time_point origin_;
    std::uint64_t rate_;
    std::uint64_t next_;
};

/// Where in the tick's period the nth session plays: 0, 1/2, 1/4, 3/4, 1/8 and so on. However many
/// there are, they are spread out, and none has to move when another starts.
inline double phase_of(std::size_t place) {
    double phase = 0;
    for (double step = 0.5; place != 0; place >>= 1U, step /= 2) {
        phase += (place & 1U) != 0 ? step : 0;
    }
    return phase;
}

}  // namespace footfall::server

#pragma once

#include <array>
#include <chrono>
#include <cstdint>

namespace footfall::server {

/// How long ticks took, in constant memory: buckets of microseconds, 32 to each doubling.
class TickTimes {
public:
    void add(std::chrono::nanoseconds time);
    void add(const TickTimes& other);

    std::uint64_t count() const { return count_; }
    double total_seconds() const { return std::chrono::duration<double>{total_}.count(); }
    double max_ms() const { return std::chrono::duration<double, std::milli>{max_}.count(); }

    /// The time that this fraction of ticks stayed within. It errs upward, by at most 3 % or 1 µs.
    double quantile_ms(double fraction) const;

    /// Exact when the limit is a power of two.
    std::uint64_t count_below(std::chrono::microseconds limit) const;

private:
    std::array<std::uint64_t, 32 * 28> buckets_{};
    std::uint64_t count_ = 0;
    std::chrono::nanoseconds total_{};
    std::chrono::nanoseconds max_{};
};

}  // namespace footfall::server

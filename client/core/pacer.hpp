#pragma once

#include <array>
#include <cstddef>

namespace footfall::client {

/// An offset between two clocks, in ticks, that is large enough for nearly all recent packets. It
/// changes by running a little fast or slow, and jumps only when it is far out.
class Pacer {
public:
    explicit Pacer(double tick_rate) : tick_rate_{tick_rate} {}

    /// Forgets all samples, and starts from this one.
    void reset(double needed);

    /// The offset that would have been just enough for one packet.
    void observe(double needed);

    void advance(double seconds);

    bool started() const { return count_ > 0; }
    double offset() const { return offset_; }

private:
    double tick_rate_;
    std::array<double, 64> samples_{};  ///< A ring.
    std::size_t count_ = 0;
    std::size_t far_below_ = 0;
    double goal_ = 0;
    double offset_ = 0;
};

}  // namespace footfall::client

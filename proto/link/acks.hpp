#pragma once

#include <algorithm>
#include <cstdint>

namespace footfall::link {

/// How far `a` is ahead of `b`, for counters that wrap round.
constexpr std::int32_t ahead_of(std::uint32_t a, std::uint32_t b) {
    return static_cast<std::int32_t>(a - b);
}

/// Which of the latest 32 sequence numbers have arrived, and how many do not. A receiver fills one
/// from the packets, and a sender from the acknowledgements.
class AckWindow {
public:
    /// Marks `newest` - n for each bit n of `bits`, and returns those of them that are news.
    std::uint32_t merge(std::uint32_t newest, std::uint32_t bits) {
        if (bits == 0) {
            return 0;
        }
        if (known_ == 0) {
            newest_ = newest - 1;
        }
        if (const std::int32_t steps = ahead_of(newest, newest_); steps > 0) {
            slide(std::min(steps, max_counted_gap));
            newest_ = newest;
        }
        const std::uint32_t behind = newest_ - newest;
        if (behind >= 32) {
            return 0;
        }
        const std::uint32_t news = (bits << behind) & ~bits_;
        bits_ |= news;
        return news >> behind;
    }

    std::uint32_t newest() const { return newest_; }
    /// Bit n is set if `newest` - n has arrived.
    std::uint32_t bits() const { return bits_; }
    /// The fraction lost, of about the last 200 that have left the window.
    float loss() const { return loss_; }

private:
    static constexpr std::int32_t max_counted_gap = 256;
    static constexpr std::uint32_t averaged = 200;

    void slide(std::int32_t steps) {
        for (; steps > 0; --steps) {
            if (known_ >= 32) {
                const float lost = (bits_ >> 31U) == 0 ? 1 : 0;
                loss_ += (lost - loss_) / static_cast<float>(known_ - 31);
                // Left alone it would decay into denormal numbers, which are slow.
                loss_ = loss_ < 1e-6F ? 0 : loss_;
            }
            known_ = std::min(known_ + 1, 31 + averaged);
            bits_ <<= 1U;
        }
    }

    std::uint32_t newest_ = 0;
    std::uint32_t bits_ = 0;
    std::uint32_t known_ = 0;  ///< How many numbers the window has met, up to a limit.
    float loss_ = 0;
};

}  // namespace footfall::link

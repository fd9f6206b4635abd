#pragma once

#include <cstdint>

namespace footfall {

/// SplitMix64: the same numbers from the same seed on every platform.
class Random {
public:
    constexpr explicit Random(std::uint64_t seed) : state_{seed} {}

    /// A stream of its own for each seed, tick and player, so that a client can predict its own.
    constexpr Random(std::uint64_t seed, std::uint64_t tick, std::uint64_t player)
        : state_{mixed(mixed(mixed(seed) + tick) + player)} {}

    constexpr std::uint64_t next() { return mixed(state_ += 0x9e3779b97f4a7c15ULL); }

    /// From 0 to `count` - 1.
    constexpr std::uint32_t below(std::uint32_t count) {
        return static_cast<std::uint32_t>(((next() >> 32U) * count) >> 32U);
    }

    /// From `low` up to `high`.
    constexpr float between(float low, float high) {
        return low + (high - low) * (static_cast<float>(next() >> 40U) * 0x1p-24F);
    }

    constexpr bool chance(float probability) { return between(0, 1) < probability; }

private:
    static constexpr std::uint64_t mixed(std::uint64_t bits) {
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9ULL;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebULL;
        return bits ^ (bits >> 31U);
    }

    std::uint64_t state_;
};

}  // namespace footfall

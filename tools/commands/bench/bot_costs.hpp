#pragma once

#include <string_view>
#include <vector>

#include "sim/tick/scene.hpp"

namespace footfall::bench {

/// Each time is the processor's, in microseconds for one bot in one tick.
struct BotCost {
    std::string_view behavior;
    std::uint32_t bots = 0;
    double microseconds = 0;
    double floor = 0;  ///< Of encrypting, sending, receiving and decrypting the same datagrams.

    double ratio() const { return microseconds / floor; }
};

/// Plays so many sessions of 64 of the bots of `bot --no-predict`, in turns with the floor. There
/// are at least two sessions.
Result<std::vector<BotCost>> measure_bots(const Scene& scene, std::uint32_t sessions,
                                          std::size_t ticks);

}  // namespace footfall::bench

#pragma once

#include "tools/commands/bench/results.hpp"

namespace footfall::bench {

inline constexpr std::uint32_t stage_players = 64;

/// Plays one recorded session of `wander` bots over loopback UDP, on one thread and as fast as it
/// goes, and times the server's side of it.
Result<std::vector<StageCost>> measure_stages(const Scene& scene, std::size_t ticks);

}  // namespace footfall::bench

#pragma once

#include "sim/tick/scene.hpp"

namespace footfall::explore {

inline constexpr std::uint64_t max_reach_ticks = 20'000'000;

/// Searches for a way from where a person is to within 1.5 m of a place on a floor, while all
/// others stand still. A way to die counts too, since the player then starts afresh. It gives up
/// once all that can be reached has been tried as often as a trap is, or after `max_reach_ticks`.
bool can_reach(const Scene& scene, const World& world, PlayerId player, Vec3 place);

}  // namespace footfall::explore

#pragma once

#include <cstdint>
#include <string>

namespace footfall::test {

/// Plays a short match in which everything goes wrong that the seed chooses: loss, partitions,
/// address changes, joins, leaves, stalls, crashes with resume, and clients that send nonsense.
/// Returns the first promise that was broken, or nothing. With a view distance the room is three
/// times as wide as that, so that things keep entering and leaving the clients' views.
std::string simulate_faults(std::uint64_t seed, float view_distance = 0);

}  // namespace footfall::test

#pragma once

#include <optional>

#include "proto/snapshot/bits.hpp"
#include "proto/snapshot/dialect.hpp"
#include "sim/tick/scene.hpp"

namespace footfall::snapshot {

/// A projectile between two bounces. Its path is known, so it is sent once and not in each
/// snapshot.
struct Flight {
    Projectile start;        ///< With the id 0, the slot has been empty since `tick`.
    std::uint64_t tick = 0;  ///< The world's when the projectile was as `start`.
    bool resting = false;    ///< It lies on something, so it does not fall.
};

/// Where the flight has got to in a world at `tick`.
Projectile flown(const Flight& flight, double tick, const Scene& scene);

/// `tick` is the snapshot's.
void write_flight(BitWriter& out, const Flight& flight, std::uint64_t tick, Dialect dialect);
/// The flight of a weapon past the first `weapons` reads as an empty slot.
std::optional<Flight> read_flight(BitReader& in, std::uint64_t tick, std::size_t weapons,
                                  Dialect dialect);

}  // namespace footfall::snapshot

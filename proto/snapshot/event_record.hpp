#pragma once

#include <optional>

#include "proto/snapshot/bits.hpp"
#include "proto/snapshot/timed_event.hpp"

namespace footfall::snapshot {

/// `tick` is the snapshot's.
void write_event(BitWriter& out, const TimedEvent& timed, std::uint64_t tick);

/// The type may be one that only a later server has.
std::optional<TimedEvent> read_event(BitReader& in, std::uint64_t tick);

}  // namespace footfall::snapshot

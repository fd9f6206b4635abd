#pragma once

#include "sim/state/event.hpp"

namespace footfall::snapshot {

struct TimedEvent {
    std::uint64_t tick = 0;  ///< The tick that raised it.
    Event event;

    bool operator==(const TimedEvent&) const = default;
};

}  // namespace footfall::snapshot

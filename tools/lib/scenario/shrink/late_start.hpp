#pragma once

#include "tools/lib/scenario/shrink/trials.hpp"

namespace footfall::scenario {

/// Looks for a late tick from which the fault still comes about, with the players placed where
/// they were then. `frame` is the transcript's scenario with no parts and no messages, and with the
/// stage and the expectation to try. At least `lead` ticks before the fault are kept if they can
/// be.
bool start_late(Trials& trials, const Transcript& transcript, const Scenario& frame,
                std::uint64_t lead);

}  // namespace footfall::scenario

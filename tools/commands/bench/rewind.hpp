#pragma once

#include "tools/commands/bench/race/workload.hpp"

namespace footfall::bench {

/// The microseconds that a client takes to go back 12 ticks and play them again, as the workload's
/// first player among the others, when every snapshot corrects it.
double measure_rewind(const Workload& workload);

}  // namespace footfall::bench

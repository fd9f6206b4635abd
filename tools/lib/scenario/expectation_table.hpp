#pragma once

#include "tools/lib/scenario/scenario.hpp"
#include "tools/lib/scenario/table_reader.hpp"

namespace footfall::scenario {

/// Reads one `[[expect]]` of a scenario whose ticks and players are known.
Expectation read_expectation(TableReader& table, const Scenario& scenario);

}  // namespace footfall::scenario

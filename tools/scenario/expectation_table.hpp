#pragma once

#include "tools/scenario/scenario.hpp"
#include "tools/scenario/table_reader.hpp"

namespace footfall::scenario {

/// Reads one `[[expect]]` of a scenario whose ticks and players are known.
Expectation read_expectation(TableReader& table, const Scenario& scenario);

}  // namespace footfall::scenario

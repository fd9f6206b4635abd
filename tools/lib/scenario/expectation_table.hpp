#pragma once

#include "tools/lib/scenario/scenario.hpp"
#include "tools/lib/scenario/table_reader.hpp"

namespace footfall::scenario {

/// The key `prop`, which is an id or a name. It gives 0 only if the level has no props.
std::uint32_t read_prop_id(TableReader& table, const Level& level);

/// Reads one `[[expect]]` of a scenario whose ticks and players are known.
Expectation read_expectation(TableReader& table, const Scenario& scenario);

}  // namespace footfall::scenario

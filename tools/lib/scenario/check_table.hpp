#pragma once

#include "sim/state/declarations.hpp"
#include "tools/lib/scenario/expectation.hpp"
#include "tools/lib/scenario/table_reader.hpp"

namespace footfall::scenario {

/// Reads the keys of an `[[expect]]` that name fields, those under `min` and `max` included.
std::vector<FieldCheck> read_checks(TableReader& table, const Declarations& declared,
                                    Subject subject);

/// Reads a table of the values that a built-in event must have.
Table read_built_in_event_fields(TableReader& table);

}  // namespace footfall::scenario

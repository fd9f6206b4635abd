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

/// The value of a script's field as a trace has it, where the file has "none" for null.
Value expected_value(const DeclaredField& field, Value written);

}  // namespace footfall::scenario

#pragma once

#include "sim/state/value.hpp"
#include "tools/lib/io/toml/toml.hpp"

namespace footfall::game {

/// Refuses a date, a time, and a number that is not finite, with its place.
Result<Value> value_from(const toml::node& node);

/// The same for a table, which must also be within the limits of `check_table`.
Result<Table> table_from(const toml::node& node, std::string_view name);

}  // namespace footfall::game

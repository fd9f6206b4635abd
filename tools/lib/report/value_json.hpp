#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sim/state/value.hpp"

namespace footfall::report {

/// A vector becomes a list of three numbers. The value must be within `max_value_depth`.
nlohmann::ordered_json to_json(const Value& value);
nlohmann::ordered_json to_json(const Table& table);

}  // namespace footfall::report

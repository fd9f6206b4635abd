#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "sim/state/value.hpp"

namespace footfall::report {

/// On one line, spaced as a trace is. A vector is a list, and a number that is not finite is null.
std::string json_text(const Value& value);

nlohmann::ordered_json to_json(const Table& table);

}  // namespace footfall::report

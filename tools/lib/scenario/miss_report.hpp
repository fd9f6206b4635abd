#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "tools/lib/scenario/expectation_checker.hpp"

namespace footfall::scenario {

/// "player 1's position is not as expected at tick 83".
std::string headline_of(const Miss& miss);

/// Indented lines: the place in the file of expectations, and expected beside actual.
std::string miss_text(const std::string& file, const Miss& miss);

nlohmann::ordered_json miss_json(const Miss& miss);

}  // namespace footfall::scenario

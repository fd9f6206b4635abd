#pragma once

#include <string>

#include "tools/commands/explore/outcome.hpp"

namespace footfall::explore {

/// The level from above as SVG, with where the search went, what it missed and what it found.
std::string coverage_map(const Outcome& outcome, const Archive& archive);

}  // namespace footfall::explore

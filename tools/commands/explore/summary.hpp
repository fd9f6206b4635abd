#pragma once

#include <cstdio>

#include "tools/commands/explore/outcome.hpp"
#include "tools/lib/report/junit.hpp"

namespace footfall::explore {

void print_text(std::FILE* stream, const Outcome& outcome, const Archive& archive);
void print_json(const Outcome& outcome, const Archive& archive);

/// One for each finding, and one for the search itself. Only a fault fails.
std::vector<report::TestCase> test_cases(const Outcome& outcome, const Level& level);

}  // namespace footfall::explore

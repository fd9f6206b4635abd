#pragma once

#include "tools/commands/test/coverage.hpp"
#include "tools/lib/report/junit.hpp"

namespace footfall::testing {

/// The results in Markdown, for a pull request.
std::string markdown_summary(std::span<const report::TestCase> cases,
                             std::span<const Coverage::Row> coverage);

}  // namespace footfall::testing

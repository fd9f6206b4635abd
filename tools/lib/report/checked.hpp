#pragma once

#include <nlohmann/json.hpp>

#include "tools/lib/report/junit.hpp"

namespace footfall::report {

/// One file's result, in both forms.
struct Checked {
    TestCase test;
    nlohmann::ordered_json json;
};

}  // namespace footfall::report

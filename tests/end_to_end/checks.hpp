#pragma once

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/serve/served.hpp"

namespace footfall::test {

/// The JSON of a run that had to end with this status.
inline nlohmann::json json_of(const Finished& run, int status = 0) {
    REQUIRE_MESSAGE(run.status == status, run.out, run.err);
    return nlohmann::json::parse(run.out);
}

/// Bad input gets status 2, and one line that holds each of these parts.
inline void check_refused(const Arguments& arguments, const std::vector<std::string>& parts) {
    const Finished run = run_footfall(arguments);
    INFO(run.err);
    CHECK(run.status == 2);
    CHECK(run.out.empty());
    CHECK(run.err.find('\n') + 1 == run.err.size());
    for (const std::string& part : parts) {
        CHECK_MESSAGE(contains(run.err, part), part);
    }
}

}  // namespace footfall::test

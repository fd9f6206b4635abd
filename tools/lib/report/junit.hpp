#pragma once

#include <span>
#include <string>
#include <string_view>

namespace footfall::report {

struct TestCase {
    enum class Outcome : unsigned char { passed, failed, error };

    std::string name;
    double seconds = 0;
    Outcome outcome = Outcome::passed;
    std::string message;  ///< One line.
    std::string details;
};

/// One suite, in the JUnit XML that CI services read.
std::string junit_xml(std::string_view suite, std::span<const TestCase> cases);

}  // namespace footfall::report

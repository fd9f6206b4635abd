#include "tools/lib/report/junit.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tools/lib/io/text.hpp"

namespace footfall::report {
namespace {

std::string junit_case(std::string_view suite, const TestCase& test) {
    const std::string start =
        fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.3f}")",
                    io::xml_escaped(suite), io::xml_escaped(test.name), test.seconds);
    if (test.outcome == TestCase::Outcome::passed) {
        return fmt::format("{}>\n      <system-out>{}</system-out>\n    </testcase>\n", start,
                           io::xml_escaped(test.message));
    }
    return fmt::format("{0}>\n      <{1} message=\"{2}\">{3}</{1}>\n    </testcase>\n", start,
                       test.outcome == TestCase::Outcome::failed ? "failure" : "error",
                       io::xml_escaped(test.message), io::xml_escaped(test.details));
}

}  // namespace

std::string junit_xml(std::string_view suite, std::span<const TestCase> cases) {
    std::string body;
    double seconds = 0;
    for (const TestCase& test : cases) {
        body += junit_case(suite, test);
        seconds += test.seconds;
    }
    const std::string totals = fmt::format(
        R"(name="{}" tests="{}" failures="{}" errors="{}" time="{:.3f}")", io::xml_escaped(suite),
        cases.size(), std::ranges::count(cases, TestCase::Outcome::failed, &TestCase::outcome),
        std::ranges::count(cases, TestCase::Outcome::error, &TestCase::outcome), seconds);
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<testsuites {0}>\n  <testsuite {0}>\n{1}  </testsuite>\n</testsuites>\n",
        totals, body);
}

}  // namespace footfall::report

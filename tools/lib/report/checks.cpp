#include "tools/lib/report/checks.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tools/lib/cli/output.hpp"
#include "tools/lib/io/files.hpp"
#include "tools/lib/io/text.hpp"

namespace footfall::report {
namespace {

using Outcome = TestCase::Outcome;

std::size_t count_of(std::span<const TestCase> cases, Outcome outcome) {
    return std::ranges::count(cases, outcome, &TestCase::outcome);
}

}  // namespace

void print_error(std::string_view message) {
    std::fflush(stdout);
    fmt::print(stderr, "error {}\n", io::printable(message));
}

void print_case(std::FILE* stream, const TestCase& test) {
    if (test.outcome == Outcome::error) {
        print_error(test.message);
        return;
    }
    const bool passed = test.outcome == Outcome::passed;
    const std::string word = passed ? "ok  " : "FAIL";
    fmt::print(
        stream, "{}  {}: {}\n{}",
        stream == stdout ? cli::styled(passed ? cli::Style::good : cli::Style::bad, word) : word,
        io::printable(test.name), test.message, test.details);
}

void print_totals(std::FILE* stream, std::span<const TestCase> cases) {
    if (cases.size() > 1) {
        const std::size_t errors = count_of(cases, Outcome::error);
        fmt::print(stream, "{} passed, {} failed{}\n", count_of(cases, Outcome::passed),
                   count_of(cases, Outcome::failed),
                   errors > 0 ? fmt::format(", {} could not be checked", errors) : "");
    }
}

Result<cli::Exit> conclude(std::string_view suite, std::span<const TestCase> cases,
                           const std::filesystem::path& junit) {
    if (!junit.empty()) {
        if (const Result<> written = io::write_file(junit, junit_xml(suite, cases)); !written) {
            return fail(written.error());
        }
    }
    if (count_of(cases, Outcome::error) > 0) {
        return cli::Exit::bad_input;
    }
    return all_passed(cases) ? cli::Exit::success : cli::Exit::check_failed;
}

bool all_passed(std::span<const TestCase> cases) {
    return count_of(cases, Outcome::passed) == cases.size();
}

}  // namespace footfall::report

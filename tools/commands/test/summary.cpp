#include "tools/commands/test/summary.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "tools/lib/io/text.hpp"

namespace footfall::testing {
namespace {

using report::TestCase;

/// GitHub takes 64 KiB in a comment.
constexpr std::size_t max_failure_bytes = 48U << 10U;

/// A code span, in which nothing is markup, a link or a mention. A table's cell may hold it.
std::string code_span(std::string_view text) {
    std::string inside;
    for (const char letter : io::printable(text)) {
        inside += letter == '|' ? "\\|" : std::string(1, letter == '`' ? '\'' : letter);
    }
    return inside.empty() ? "" : "`" + inside + "`";
}

std::string code_block(const std::string& text) {
    std::string fence = "```";
    while (text.find(fence) != std::string::npos) {
        fence += '`';
    }
    return fmt::format("{0}text\n{1}{0}\n\n", fence, text);
}

}  // namespace

std::string markdown_summary(std::span<const TestCase> cases,
                             std::span<const Coverage::Row> coverage) {
    const auto passed = static_cast<std::size_t>(
        std::ranges::count(cases, TestCase::Outcome::passed, &TestCase::outcome));
    std::string text =
        fmt::format("## footfall test: {} passed, {} failed\n\n", passed, cases.size() - passed);
    std::size_t left_out = 0;
    std::vector<TestCase> failures_first{cases.begin(), cases.end()};
    std::ranges::stable_sort(failures_first, std::greater{}, &TestCase::outcome);
    for (const TestCase& test : failures_first) {
        if (test.outcome == TestCase::Outcome::passed && test.details.empty()) {
            continue;
        }
        constexpr std::array words{"Passed", "Failed", "Could not be checked"};
        const std::string section =
            fmt::format("### {}: {}\n\n", words.at(static_cast<std::size_t>(test.outcome)),
                        code_span(test.name)) +
            code_block(io::printable(test.message) + '\n' + test.details);
        const bool fits = text.size() + section.size() <= max_failure_bytes;
        text += fits ? section : "";
        left_out += fits ? 0 : 1;
    }
    if (left_out > 0) {
        text += fmt::format("The log has {} more.\n\n", left_out);
    }
    text += "### Coverage\n\n| Of | Reached | Never reached |\n| --- | --- | --- |\n";
    for (const Coverage::Row& row : coverage) {
        if (row.total > 0) {
            text += fmt::format("| {} | {} of {} | {} |\n", row.key, row.reached, row.total,
                                code_span(missed_text(row)));
        }
    }
    return text;
}

}  // namespace footfall::testing

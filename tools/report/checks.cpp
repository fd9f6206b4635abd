#include "tools/report/checks.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "tools/cli/output.hpp"
#include "tools/io/files.hpp"
#include "tools/io/text.hpp"

namespace footfall::report {
namespace {

using Outcome = TestCase::Outcome;

std::size_t count_of(std::span<const TestCase> cases, Outcome outcome) {
    return std::ranges::count(cases, outcome, &TestCase::outcome);
}

}  // namespace

void print_case(std::FILE* stream, const TestCase& test) {
    if (test.outcome == Outcome::error) {
        std::fflush(stream);
        fmt::print(stderr, "error {}\n", io::printable(test.message));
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

Result<std::FILE*> plan_outputs(std::vector<std::filesystem::path> reports,
                                const cli::Context& context,
                                const std::filesystem::path& recording) {
    constexpr auto inputs =
        std::to_array<std::string_view>({".ffr", ".toml", ".obj", ".gltf", ".glb"});
    for (const std::filesystem::path& path : reports) {
        std::error_code ignored;
        if (std::ranges::count(inputs, io::extension_of(path)) > 0 && exists(path, ignored)) {
            return fail(path.string() +
                        ": a report would replace this file; does a flag lack its value?");
        }
    }
    std::vector<std::string> names{recording.string(), context.json ? "-" : ""};
    names.insert(names.end(), reports.begin(), reports.end());
    std::erase(names, "");
    std::ranges::replace(names, std::string{"/dev/stdout"}, std::string{"-"});
    std::ranges::sort(names);
    if (const auto twice = std::ranges::adjacent_find(names); twice != names.end()) {
        return fail(*twice == "-" ? "only one thing can go to standard output"
                                  : *twice + ": two outputs name this file");
    }
    return std::ranges::binary_search(names, std::string{"-"}) ? stderr : stdout;
}

}  // namespace footfall::report

#pragma once

// What `run` and `replay verify` share: each checks many files, and reports on each.

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <span>
#include <string>

#include "tools/cli/command.hpp"
#include "tools/report/junit.hpp"

namespace footfall::report {

/// Prints the verdict on one file, with its details below it. An error goes to standard error.
void print_case(std::FILE* stream, const TestCase& test);

/// "3 passed, 1 failed", if there is more than one file.
void print_totals(std::FILE* stream, std::span<const TestCase> cases);

/// Writes the JUnit file, if one is named, and gives the exit status of the worst case.
Result<cli::Exit> conclude(std::string_view suite, std::span<const TestCase> cases,
                           const std::filesystem::path& junit);

bool all_passed(std::span<const TestCase> cases);

/// Refuses a path for a trace, a plot or a report that would replace a recording, a scenario or a
/// level, as happens when a flag's value is left out. An empty path passes.
Result<> check_report_paths(std::initializer_list<std::filesystem::path> paths);

/// The seconds since it was made.
class Stopwatch {
public:
    double seconds() const {
        return std::chrono::duration<double>{std::chrono::steady_clock::now() - start_}.count();
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace footfall::report

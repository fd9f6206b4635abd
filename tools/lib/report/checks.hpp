#pragma once

// What `run` and `replay verify` share: each checks many files, and reports on each.

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <span>
#include <string_view>

#include "tools/lib/cli/command.hpp"
#include "tools/lib/report/junit.hpp"

namespace footfall::report {

/// To standard error, for one file among several that are still worked on.
void print_error(std::string_view message);

/// Prints the verdict on one file, with its details below it. An error goes to standard error.
void print_case(std::FILE* stream, const TestCase& test);

/// "3 passed, 1 failed", if there is more than one file.
void print_totals(std::FILE* stream, std::span<const TestCase> cases);

/// Writes the JUnit file, if one is named, and gives the exit status of the worst case.
Result<cli::Exit> conclude(std::string_view suite, std::span<const TestCase> cases,
                           const std::filesystem::path& junit);

bool all_passed(std::span<const TestCase> cases);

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

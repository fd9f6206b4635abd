#pragma once

#include <cstdio>
#include <filesystem>
#include <vector>

#include "tools/lib/cli/command.hpp"

namespace footfall::report {

/// The files that a command names. An empty path is left out, and "-" is standard output.
struct NamedFiles {
    std::vector<std::filesystem::path> inputs;
    std::vector<std::filesystem::path> reports;  ///< Traces, plots and JUnit files.
    std::filesystem::path recording;
};

/// Refuses, before anything is written, an output that is also an input or another output, or that
/// `io::check_replaceable` would stop later. Gives the stream for the verdict: standard error if an
/// output, or --json, takes standard output.
Result<std::FILE*> plan_outputs(const NamedFiles& files, const cli::Context& context);

}  // namespace footfall::report

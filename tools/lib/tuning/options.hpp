#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/lib/cli/command.hpp"
#include "tools/lib/tuning/tuning_file.hpp"

namespace footfall::tuning {

/// What --tuning and --rules say.
struct TuningOptions {
    std::filesystem::path file;
    std::string rules;  ///< A version, "latest", or empty.
};

/// `otherwise` says which rules the command plays without the flag.
cli::Flag rules_flag(TuningOptions& options,
                     std::string_view otherwise = "the tuning file's, or else the latest");

/// What the file sets, with --rules in place of its own.
Result<TuningChanges> read_tuning_changes(const TuningOptions& options);

/// The defaults, with those changes.
Result<Tuning> load_tuning(const TuningOptions& options);

}  // namespace footfall::tuning

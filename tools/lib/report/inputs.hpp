#pragma once

#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "sim/result.hpp"

namespace footfall::report {

/// The files with this extension anywhere in a folder, by name.
Result<std::vector<std::filesystem::path>> files_below(const std::filesystem::path& path,
                                                       std::string_view extension);

/// Each path that is a file, and the files with this extension anywhere in each that is a folder,
/// by name and once each. A path that gives nothing is an error: a check of nothing must not pass.
Result<std::vector<std::filesystem::path>> find_inputs(std::span<const std::filesystem::path> paths,
                                                       std::string_view extension);

}  // namespace footfall::report

#pragma once

#include <filesystem>
#include <string_view>

#include "proto/recording/recording.hpp"

namespace footfall::archive {

inline constexpr std::string_view recording_extension = ".ffr";

/// Maps the file into memory and opens it. An error names the file.
Result<recording::Recording> open_recording(const std::filesystem::path& file);

/// Reads only the start of a file, to learn whose it is without building its level.
Result<recording::Description> describe_recording(const std::filesystem::path& file);

}  // namespace footfall::archive

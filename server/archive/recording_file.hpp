#pragma once

#include <filesystem>
#include <string_view>

#include "proto/recording/recording.hpp"

namespace footfall::archive {

inline constexpr std::string_view recording_extension = ".ffr";

/// Maps the file into memory and opens it. An error names the file.
Result<recording::Recording> open_recording(const std::filesystem::path& file);

/// The same for what comes before the file's first damaged chunk.
Result<recording::Recording> salvage_recording(const std::filesystem::path& file);

/// Learns whose a file is, and whether it was closed, in a time that does not grow with its size.
Result<recording::Outline> outline_recording(const std::filesystem::path& file);

/// For `map_error`: puts the file's name before an error from playing its recording.
inline auto in_file(const std::filesystem::path& file) {
    return
        [name = file.string()](const Error& error) { return Error{name + ": " + error.message}; };
}

}  // namespace footfall::archive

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

/// For `map_error`: puts the file's name before an error from playing its recording.
inline auto in_file(const std::filesystem::path& file) {
    return
        [name = file.string()](const Error& error) { return Error{name + ": " + error.message}; };
}

}  // namespace footfall::archive

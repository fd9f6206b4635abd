#pragma once

#include <filesystem>
#include <string_view>

#include "proto/recording/recording.hpp"

namespace footfall::archive {

inline constexpr std::string_view recording_extension = ".ffr";

/// Keeps the file open, and reads each part when it is needed. If the file is then cut or
/// overwritten, that read is an error. An error of this call names the file.
Result<recording::Recording> open_recording(const std::filesystem::path& file,
                                            const recording::OpenOptions& options = {});

/// The same for what comes before the file's first damaged chunk.
Result<recording::Recording> salvage_recording(const std::filesystem::path& file,
                                               const recording::OpenOptions& options = {});

/// Learns whose a file is, and whether it was closed, in a time that does not grow with its size.
Result<recording::Outline> outline_recording(const std::filesystem::path& file);

/// For `map_error`: puts the file's name before an error from playing its recording.
inline auto in_file(const std::filesystem::path& file) {
    return
        [name = file.string()](const Error& error) { return Error{name + ": " + error.message}; };
}

}  // namespace footfall::archive

#pragma once

// Every error begins with the file's path and gives the cause.

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "sim/result.hpp"

namespace footfall::io {

/// A file's bytes. One that is past the limit is refused before it is read. Pipes work too.
Result<std::string> read_file(const std::filesystem::path& path, std::uint64_t max_bytes);

/// `read_file`, then `decode_text`.
Result<std::string> read_text(const std::filesystem::path& path, std::uint64_t max_bytes);

/// Replaces a file at once, so that a reader or a crash finds the old contents or the new. Makes
/// the folders on the way, and writes straight to a device or a pipe, such as /dev/stdout. Refuses
/// what `check_replaceable` refuses.
Result<> write_file(const std::filesystem::path& path, std::string_view contents);

/// Makes the folder that a command's `flag` names, or with none named a new temporary one.
Result<std::filesystem::path> output_folder(const std::filesystem::path& named,
                                            std::string_view command, std::string_view flag);

/// In lower case, with its dot: ".obj".
std::string extension_of(const std::filesystem::path& path);

}  // namespace footfall::io

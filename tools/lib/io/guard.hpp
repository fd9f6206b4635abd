#pragma once

// The one rule for every file that a command writes: an output replaces only a file of its own
// kind. So a mistyped name, or a flag that lacks its value, costs nobody a key, a level or a match.

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "sim/result.hpp"

namespace footfall::io {

enum class FileKind : std::uint8_t {
    report,  ///< A trace, a plot or a JUnit file.
    recording,
    cooked_level,
    token,
    key,
    scenario,  ///< One that a command wrote, which begins with `scenario_mark`.
    other,
};

inline constexpr std::string_view scenario_mark = "# Written by Footfall.";

/// Judged by the first few hundred bytes, so `contents` may be only the start of a long file.
FileKind kind_of(std::string_view contents);

/// Passes a name that is free, a device, a pipe, an empty file, and a file of this kind. A file
/// that is of no known kind counts as what its extension says. A key, and a recording that a server
/// is writing, never pass.
Result<> check_replaceable(const std::filesystem::path& path, FileKind output);

}  // namespace footfall::io

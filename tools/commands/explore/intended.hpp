#pragma once

// A game's word that a finding is meant to be there.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tools/lib/explore/findings.hpp"

namespace footfall::explore {

inline constexpr std::string_view intended_file_name = "explore.toml";
inline constexpr std::size_t max_marks = 4096;

/// It covers a finding that has all that it states.
struct Mark {
    std::string source;  ///< Its file and line, or its marker's name.
    std::optional<FindingKind> kind;
    std::optional<Vec3> position;  ///< Within `radius` of any part of the finding.
    float radius = 0;
    std::optional<std::string> name;
};

/// The level's markers named `intended*`, and the file's `[[intended]]` tables for the level of
/// this file's name. An empty path is no file.
Result<std::vector<Mark>> read_marks(const std::filesystem::path& file, const Level& level,
                                     const std::filesystem::path& level_name);

bool covers(const Mark& mark, const Finding& finding);

}  // namespace footfall::explore

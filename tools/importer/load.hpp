#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/tick/scene.hpp"

namespace footfall::importer {

inline constexpr std::string_view cooked_level_extension = ".ffl";

enum class UpAxis : std::uint8_t { y, z };

/// Which level to load, and how to bring it into metres with +Y up.
struct LevelSource {
    std::filesystem::path path;  ///< Empty for the built-in playground.
    double scale = 1;
    UpAxis up = UpAxis::y;
    /// In place of the one that suits the level, so that it is rounded as an earlier version was.
    std::optional<std::array<double, 3>> origin;
};

/// What an import found. Places are the file's own, after `scale` and `up`.
struct LevelReport {
    std::size_t triangles = 0;  ///< As the file gives them, with instances expanded.
    std::size_t dropped = 0;    ///< Those of them with no area.
    std::array<double, 3> min{};
    std::array<double, 3> max{};
    bool marked_spawns = false;                   ///< Otherwise they were found on the floors.
    std::vector<std::string> not_solid;           ///< The names of the meshes that were left out.
    std::vector<std::string_view> why_not_solid;  ///< For each of those.
    std::vector<std::string> warnings;
    std::vector<std::string> ladders;  ///< The names of those that this import found.
};

struct LoadedLevel {
    Level level;
    std::shared_ptr<const LevelTree> tree;  ///< Of `level.mesh`, for `make_scene`.
    LevelReport report;
};

/// Imports and cooks a level under the tuning's rules. Spawn points are found for its capsule.
Result<LoadedLevel> load_level(const LevelSource& source, const Tuning& tuning);

/// Whether `load_level` gives the same level under both tunings.
bool imports_alike(const Tuning& a, const Tuning& b);

/// As `load_level`, for a file whose bytes have been read.
Result<LoadedLevel> import_level(std::string bytes, const LevelSource& source,
                                 const Tuning& tuning);

}  // namespace footfall::importer

#pragma once

// A game's folder: its script, its tuning and its levels.

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "sim/script/output.hpp"
#include "sim/tick/scene.hpp"
#include "tools/lib/tuning/tuning_file.hpp"

namespace footfall::game {

inline constexpr std::string_view script_name = "game.lua";
inline constexpr std::string_view tuning_name = "tuning.toml";

/// What --game names. A default one is no game, and adds nothing.
struct Folder {
    std::filesystem::path path;    ///< Empty for one Lua file.
    std::filesystem::path script;  ///< Empty for none.
    tuning::TuningChanges tuning;
    std::vector<std::filesystem::path> levels;  ///< In the order of their names.

    bool is_given() const { return !path.empty() || !script.empty(); }
    /// It has nothing of its own to play: no script, no tuning and no level.
    bool is_bare() const { return script.empty() && tuning.source.empty() && levels.empty(); }
};

/// The levels in a game's levels/, in the order of their names.
Result<std::vector<std::filesystem::path>> levels_in(const std::filesystem::path& folder);

/// Takes a folder, one Lua file, or an empty path for no game.
Result<Folder> open_folder(const std::filesystem::path& path);

/// The folder's level of this name, which is its file's with or without the extension.
std::optional<std::filesystem::path> level_named(const Folder& folder, std::string_view name);

/// What a `level` key or flag means: one of the folder's levels, or else a file relative to `base`.
/// With nothing wanted it is the folder's first level, or else empty for the playground.
Result<std::filesystem::path> choose_level(const Folder& folder,
                                           const std::filesystem::path& wanted,
                                           const std::filesystem::path& base = {});

/// The scene with the folder's script in place of its own, or as it is if there is none. It reads
/// the script, and each file that the script requires.
Result<Scene> add_script(const Folder& folder, const Scene& scene);

/// "ctf/game.lua:12: attempt to compare nil with number (tick 340)".
std::string failure_text(const Folder& folder, const ScriptFailure& failure);

}  // namespace footfall::game

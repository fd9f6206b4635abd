#pragma once

// The flags that say what is played, which `serve`, `demo`, `view` and `replay` share.

#include "tools/lib/game/folder.hpp"
#include "tools/lib/level/import_cache.hpp"
#include "tools/lib/level/options.hpp"
#include "tools/lib/tuning/options.hpp"

namespace footfall::game {

/// What --game, --level, --scale, --up, --tuning and --rules say.
struct SceneOptions {
    std::filesystem::path game;
    importer::LevelOptions level;
    tuning::TuningOptions tuning;
    /// For a command that loads its game more than once.
    std::shared_ptr<importer::ImportCache> imports;
};

/// Imports a level in the options' units, with no script.
Result<Scene> import_scene(const SceneOptions& options, const std::filesystem::path& level,
                           const Tuning& tuning, std::uint32_t tick_rate);

cli::Flag game_flag(std::filesystem::path& path);

/// Adds all six, for a command that starts a match.
void add_scene_flags(std::vector<cli::Flag>& flags, SceneOptions& options);

/// The game's tuning changes the defaults, and --tuning and --rules change that.
Result<Tuning> tuning_of(const Folder& folder, const tuning::TuningOptions& options);

struct NamedScene {
    Scene scene;
    std::string level_name;  ///< Its file's, or "playground".
};

Result<NamedScene> load_scene(const SceneOptions& options,
                              std::uint32_t tick_rate = default_tick_rate);

}  // namespace footfall::game

#pragma once

// What a scenario is played in. It is read and loaded first, since the rest of the file may use the
// names that the game's script declares.

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "nav/navigators.hpp"
#include "tools/importer/load.hpp"
#include "tools/lib/game/folder.hpp"

namespace footfall::scenario {

/// In the level file's coordinates.
struct Place {
    std::array<double, 3> at{};
    std::string source;  ///< "file:line:column", for a message.
};

Result<Vec3> in_simulation(const Place& place, const Level& level);

struct PlacedPlatform {
    Platform platform;  ///< Without its path.
    std::vector<Place> path;
};

struct PlacedProp {
    PropSpec prop;  ///< Without its position.
    Place position;
};

/// As the file has it. Its paths are relative to the file.
struct StagePlan {
    std::filesystem::path file;
    std::filesystem::path game;
    importer::LevelSource level;
    std::uint32_t tick_rate = default_tick_rate;
    tuning::TuningChanges tuning;
    std::vector<PlacedPlatform> platforms;
    std::vector<PlacedProp> props;
};

/// What a command's flags put in place of a scenario's own choices.
struct Overrides {
    game::Folder game;
    std::filesystem::path level;
    std::optional<double> scale;
    std::optional<importer::UpAxis> up;
    tuning::TuningChanges tuning;   ///< They follow the game's and the scenario's.
    bool game_is_fallback = false;  ///< `game` serves only a scenario that names none.
};

struct Stage {
    Scene scene;
    game::Folder game;
    std::string level_name;       ///< Its file's; empty for the playground.
    bool names_no_rules = false;  ///< And so has those of the first release.
    std::shared_ptr<nav::MeshCache> navmeshes = nav::make_mesh_cache();  ///< Copies share them.
};

/// Reads the game and the level.
Result<Stage> load_stage(const StagePlan& plan, const Overrides& overrides = {});

/// A level that is already loaded, with the plan's platforms and props and no script.
Result<Scene> furnished_scene(const StagePlan& plan, const Tuning& tuning,
                              importer::LoadedLevel level);

}  // namespace footfall::scenario

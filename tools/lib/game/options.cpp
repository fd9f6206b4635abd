#include "tools/lib/game/options.hpp"

#include "tools/lib/level/load_scene.hpp"

namespace footfall::game {

Result<Tuning> tuning_of(const Folder& folder, const tuning::TuningOptions& options) {
    return tuning::read_tuning_changes(options).and_then([&](const tuning::TuningChanges& given) {
        return tuning::changed(default_tuning(), folder.tuning).and_then([&](const Tuning& own) {
            return tuning::changed(own, given);
        });
    });
}

cli::Flag game_flag(std::filesystem::path& path) {
    return {"--game PATH", path,
            "A game's folder, or one Lua file; --level then also takes a level's name"};
}

void add_scene_flags(std::vector<cli::Flag>& flags, SceneOptions& options) {
    flags.push_back(game_flag(options.game));
    importer::add_level_flags(flags, options.level);
    flags.push_back({"--tuning FILE", options.tuning.file,
                     "A TOML file that changes the game's speeds, sizes and times"});
    flags.push_back(tuning::rules_flag(options.tuning));
}

Result<Scene> import_scene(const SceneOptions& options, const std::filesystem::path& level,
                           const Tuning& tuning, std::uint32_t tick_rate) {
    importer::LevelSource source = options.level.source();
    source.path = level;
    return options.imports ? options.imports->load(source, tuning, tick_rate)
                           : importer::load_scene(source, tuning, tick_rate);
}

Result<NamedScene> load_scene(const SceneOptions& options, std::uint32_t tick_rate) {
    const Result<Folder> folder = open_folder(options.game);
    if (!folder) {
        return fail(folder.error());
    }
    const Result<Tuning> tuning = tuning_of(*folder, options.tuning);
    const Result<std::filesystem::path> level = choose_level(*folder, options.level.path);
    if (!tuning || !level) {
        return fail(tuning ? level.error() : tuning.error());
    }
    return import_scene(options, *level, *tuning, tick_rate)
        .and_then([&](const Scene& scene) { return add_script(*folder, scene); })
        .map([&](Scene&& scene) {
            return NamedScene{std::move(scene),
                              level->empty() ? "playground" : level->filename().string()};
        });
}

}  // namespace footfall::game

#include "tools/commands/replay/case_setting.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "proto/scene/level_file.hpp"
#include "tools/lib/io/files.hpp"
#include "tools/lib/io/text.hpp"
#include "tools/lib/scenario/writer.hpp"

namespace footfall::replay {
namespace {

namespace fs = std::filesystem;

/// Where a level comes from. With no source, it is a copy of the recorded one.
using LevelChoice = std::optional<importer::LevelSource>;

fs::path folder_of(const fs::path& file) {
    std::error_code ignored;
    return fs::absolute(file, ignored).parent_path().lexically_normal();
}

fs::path seen_from(const fs::path& output, const fs::path& file) {
    std::error_code error;
    const fs::path relative = fs::relative(fs::absolute(file, error), folder_of(output), error);
    return relative.empty() ? fs::absolute(file, error) : relative;
}

ScriptFiles script_of(const Scene& scene) {
    return scene.script ? scene.script->files : ScriptFiles{};
}

/// A recording's names are anyone's, and these become paths.
bool stays_beside(const ScriptFile& file) {
    const fs::path path = file.name;
    return path.is_relative() && io::extension_of(path) == ".lua" &&
           std::ranges::count(path, fs::path{".."}) == 0;
}

Result<> write_copy(const fs::path& file, std::string_view contents, bool force) {
    if (std::error_code ignored; !force && fs::exists(file, ignored)) {
        const Result<std::string> old = io::read_file(file, contents.size());
        return old && *old == contents
                   ? Result<>{}
                   : fail(file.string() + ": it exists; give --force to replace it");
    }
    return io::write_file(file, contents);
}

class SettingFinder {
public:
    SettingFinder(const recording::Recording& recording, const Scene& unscripted,
                  const fs::path& recording_file, fs::path output,
                  const game::SceneOptions& options)
        : recorded_{recording.scene()},
          unscripted_{unscripted},
          level_name_{fs::path{recording.description().level_name}.filename()},
          output_{std::move(output)},
          options_{options},
          nearby_{folder_of(output_).parent_path(), folder_of(recording_file).parent_path(),
                  folder_of(output_), folder_of(recording_file), folder_of("here")} {}

    Result<std::vector<CaseSetting>> find() const {
        const Result<game::Folder> game =
            options_.game.empty() ? nearby_game() : game::open_folder(options_.game);
        const Result<tuning::TuningChanges> changes = tuning::read_tuning_changes(options_.tuning);
        if (!game || !changes) {
            return fail(game ? changes.error() : game.error());
        }
        const Result<std::vector<LevelChoice>> levels = levels_for(*game);
        const Result<std::vector<Tuning>> tunings = tunings_for(*game, *changes);
        if (!levels || !tunings) {
            return fail(levels ? tunings.error() : levels.error());
        }
        std::vector<CaseSetting> settings;
        for (const LevelChoice& level : *levels) {
            for (const Tuning& tuning : *tunings) {
                Result<CaseSetting> setting = setting_of(*game, level, tuning);
                if (!setting) {
                    return fail(setting.error());
                }
                settings.push_back(std::move(*setting));
            }
        }
        return settings;
    }

private:
    game::Folder nearby_game() const {
        for (const fs::path& folder : nearby_) {
            const Result<game::Folder> game = game::open_folder(folder);
            if (!game || (!recorded_.script && !game::level_named(*game, level_name_.string()))) {
                continue;
            }
            const Result<Scene> scene = game::add_script(*game, unscripted_);
            if (scene && script_of(*scene) == script_of(recorded_)) {
                return *game;
            }
        }
        return {};
    }

    bool is_as_recorded(const importer::LevelSource& source) const {
        const auto loaded = importer::load_level(source, recorded_.tuning);
        const Level& recorded = *recorded_.level;
        return loaded && loaded->level.mesh == recorded.mesh &&
               loaded->level.platforms.size() == recorded.platforms.size() &&
               loaded->level.props.size() == recorded.props.size();
    }

    Result<std::vector<LevelChoice>> levels_for(const game::Folder& game) const {
        importer::LevelSource source = options_.level.source();
        if (!source.path.empty()) {
            return game::choose_level(game, source.path).map([&](const fs::path& file) {
                source.path = file;
                return std::vector<LevelChoice>{source};
            });
        }
        std::vector<fs::path> files;
        if (const auto own = game::level_named(game, level_name_.stem().string())) {
            source.path = *own;
            if (!options_.game.empty()) {
                return std::vector<LevelChoice>{source, std::nullopt};
            }
            files.push_back(*own);
        }
        // An empty path is the playground, which a game with levels cannot name.
        if (game.levels.empty()) {
            files.emplace_back();
        }
        for (const fs::path& folder : nearby_) {
            files.insert(files.end(), {folder / level_name_, folder / "levels" / level_name_});
        }
        for (const fs::path& file : files) {
            source.path = file;
            if (std::error_code ignored;
                (file.empty() || fs::is_regular_file(file, ignored)) && is_as_recorded(source)) {
                return std::vector<LevelChoice>{source, std::nullopt};
            }
        }
        return std::vector<LevelChoice>{std::nullopt};
    }

    /// The game's own first: a scenario that sets no key follows a mended tuning file.
    Result<std::vector<Tuning>> tunings_for(const game::Folder& game,
                                            const tuning::TuningChanges& changes) const {
        const auto changed = [&](const Tuning& base) { return tuning::changed(base, changes); };
        const Result<Tuning> own = tuning::changed(default_tuning(), game.tuning).and_then(changed);
        const Result<Tuning> recorded = changed(unscripted_.tuning);
        if (!own || !recorded) {
            return fail(own ? recorded.error() : own.error());
        }
        const bool is_same =
            own->rules == recorded->rules && tuning::differing_keys(*own, *recorded).empty();
        return game.path.empty() || is_same ? std::vector{*recorded} : std::vector{*own, *recorded};
    }

    Result<Scene> bare_scene(const LevelChoice& level, const Tuning& tuning) const {
        if (!level) {
            return retuned(unscripted_, tuning, recorded_.tick_rate);
        }
        return importer::load_level(*level, tuning).and_then([&](importer::LoadedLevel&& loaded) {
            return make_scene(std::move(loaded.level), tuning, recorded_.tick_rate, loaded.tree);
        });
    }

    Result<CaseSetting> setting_of(const game::Folder& game, const LevelChoice& level,
                                   const Tuning& tuning) const {
        CaseSetting setting{.plan = {.file = output_, .tick_rate = recorded_.tick_rate},
                            .copies_level = !level,
                            .copies_script = recorded_.script && !game.is_given()};
        scenario::StagePlan& plan = setting.plan;
        if (setting.copies_script) {
            plan.game =
                fs::path{output_.stem().string() + ".game"} / recorded_.script->files[0].name;
        } else if (game.is_given()) {
            plan.game = seen_from(output_, game.path.empty() ? game.script : game.path);
        }
        plan.level = level.value_or(importer::LevelSource{output_.stem().string() + ".ffl"});
        if (level && !level->path.empty()) {
            plan.level.path = std::ranges::count(game.levels, level->path) > 0
                                  ? level->path.stem()
                                  : seen_from(output_, level->path);
        }
        // With no game's folder to pin them, the rules are always named.
        const Result<Tuning> base = tuning::changed(default_tuning(), game.tuning);
        plan.tuning = scenario::changes_between(*base, tuning);
        plan.tuning.rules = game.path.empty() ? tuning.rules : plan.tuning.rules;
        return bare_scene(level, tuning)
            .and_then([&](const Scene& scene) {
                return setting.copies_script ? with_script(scene, recorded_.script->files)
                                             : game::add_script(game, scene);
            })
            .map([&](Scene&& scene) {
                setting.stage = {std::move(scene), game};
                return std::move(setting);
            });
    }

    const Scene& recorded_;
    const Scene& unscripted_;  ///< The same, without its script.
    fs::path level_name_;
    fs::path output_;
    const game::SceneOptions& options_;
    std::array<fs::path, 5> nearby_;
};

}  // namespace

Result<std::vector<CaseSetting>> settings_for(const recording::Recording& recording,
                                              const fs::path& recording_file,
                                              const fs::path& output,
                                              const game::SceneOptions& options) {
    return with_script(recording.scene(), {}).and_then([&](const Scene& unscripted) {
        return SettingFinder{recording, unscripted, recording_file, output, options}.find();
    });
}

Result<std::vector<fs::path>> write_copies(const CaseSetting& setting, bool force) {
    const fs::path& output = setting.plan.file;
    const Scene& scene = setting.stage.scene;
    std::vector<std::pair<fs::path, std::string>> copies;
    if (setting.copies_level) {
        const std::vector<std::uint8_t> bytes = codec::encode_level_file(*scene.level);
        copies.emplace_back(output.parent_path() / setting.plan.level.path,
                            std::string{bytes.begin(), bytes.end()});
    }
    for (const ScriptFile& file : setting.copies_script ? script_of(scene) : ScriptFiles{}) {
        if (!stays_beside(file)) {
            return fail(fmt::format("the script's file {} cannot be copied; give --game",
                                    io::in_quotes(file.name)));
        }
        copies.emplace_back(output.parent_path() / *setting.plan.game.begin() / file.name,
                            file.text);
    }
    std::vector<fs::path> written;
    for (const auto& [file, contents] : copies) {
        if (const Result<> done = write_copy(file, contents, force); !done) {
            return fail(done.error());
        }
        written.push_back(file);
    }
    return written;
}

}  // namespace footfall::replay

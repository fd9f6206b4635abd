#include "tools/lib/replay/overrides.hpp"

#include <bit>

#include "tools/lib/level/load_scene.hpp"
#include "tools/lib/replay/aligned_level.hpp"

namespace footfall::replay {
namespace {

/// The same places in the level's file, about another origin.
void move_origin(Level& level, const std::array<double, 3>& origin) {
    const auto move = [&](Vec3& place) {
        place = {static_cast<float>(place.x + (level.origin[0] - origin[0])),
                 static_cast<float>(place.y + (level.origin[1] - origin[1])),
                 static_cast<float>(place.z + (level.origin[2] - origin[2]))};
    };
    std::ranges::for_each(level.mesh.vertices, move);
    std::ranges::for_each(level.spawns, move, &Spawn::position);
    std::ranges::for_each(level.props, move, &PropSpec::position);
    std::ranges::for_each(level.markers, move, &Marker::position);
    for (Volume& volume : level.volumes) {
        std::ranges::for_each(volume.mesh.vertices, move);
    }
    for (Platform& platform : level.platforms) {
        std::ranges::for_each(platform.path, move);
    }
    for (Ladder& ladder : level.ladders) {
        if (ladder.platform == 0) {
            move(ladder.foot);
            move(ladder.top);
        }
    }
    level.origin = origin;
}

bool same_capsule(const CapsuleTuning& first, const CapsuleTuning& second) {
    using Values = std::array<float, sizeof(CapsuleTuning) / sizeof(float)>;
    return std::bit_cast<Values>(first) == std::bit_cast<Values>(second);
}

}  // namespace

void add_override_flags(std::vector<cli::Flag>& flags, OverrideOptions& options) {
    flags.push_back({"--game PATH", options.game,
                     "Replay with this folder's script, tuning and levels, or with this Lua file"});
    flags.push_back({"--tuning FILE", options.tuning.file,
                     "Replay with the keys that this file sets; the others stay as recorded"});
    flags.push_back(tuning::rules_flag(options.tuning, "the game's, or else the recording's own"));
    flags.push_back({"--level FILE", options.level.path, "Replay on this level instead"});
    importer::add_unit_flags(flags, options.level);
}

Result<> Overrides::load(const OverrideOptions& options) {
    const Result<game::Folder> folder = game::open_folder(options.game);
    const Result<tuning::TuningChanges> changes = tuning::read_tuning_changes(options.tuning);
    if (!folder || !changes) {
        return fail(folder ? changes.error() : folder.error());
    }
    game_ = *folder;
    tuning_ = *changes;
    level_ = options.level.source();
    if (level_.path.empty()) {
        if (game_.levels.empty() && (level_.scale != 1 || level_.up != importer::UpAxis::y)) {
            return fail("--scale and --up need --level; a recording's own level is already cooked");
        }
        return {};
    }
    return game::choose_level(game_, level_.path).and_then([&](const std::filesystem::path& file) {
        level_.path = file;
        const Tuning likely = tuning_for(default_tuning()).value_or(default_tuning());
        return level_for(file, likely, nullptr).map([](const Scene& /*scene*/) {});
    });
}

Result<Scene> Overrides::applied_to(const recording::Recording& recording) {
    const Scene& recorded = recording.scene();
    const Result<Tuning> tuning = tuning_for(recorded.tuning);
    if (!tuning) {
        return fail(tuning.error());
    }
    const std::filesystem::path file = level_file(recording);
    const Result<Scene> base = file.empty() ? with_script(recorded, {})
                                            : level_for(file, *tuning, &recorded.level->origin);
    return base
        .and_then([&](const Scene& scene) { return retuned(scene, *tuning, recorded.tick_rate); })
        .and_then([&](const Scene& scene) {
            return game_.is_given() || !recorded.script
                       ? game::add_script(game_, scene)
                       : with_script(scene, recorded.script->files);
        });
}

Result<AlignedScene> Overrides::aligned_to(const recording::Recording& recording) {
    return applied_to(recording).and_then([&](Scene&& scene) -> Result<AlignedScene> {
        const Result<Alignment> alignment = alignment_of(recording.scene().level, scene);
        if (!alignment) {
            return fail(alignment.error());
        }
        if (alignment->terrain.level == scene.level) {
            return AlignedScene{std::move(scene), alignment->edits};
        }
        scene.level = alignment->terrain.level;
        scene.tree = alignment->terrain.tree;
        return retuned(scene, scene.tuning, scene.tick_rate).map([&](Scene&& aligned) {
            return AlignedScene{std::move(aligned), alignment->edits};
        });
    });
}

Result<Overrides::Alignment> Overrides::alignment_of(const std::shared_ptr<const Level>& recorded,
                                                     const Scene& today) {
    const std::scoped_lock lock{mutex_};
    for (const Alignment& known : alignments_) {
        if (known.recorded == recorded && known.today == today.level) {
            return known;
        }
    }
    Alignment alignment{recorded, today.level, {today.level, today.tree}};
    if (*recorded != *today.level) {
        Level level = aligned_level(*recorded, *today.level);
        if (const Result<> checked = check_level(level); !checked) {
            return fail(checked.error());
        }
        alignment.edits = level_edits(*recorded, level);
        if (level.mesh != today.level->mesh) {
            alignment.terrain.tree = std::make_shared<const LevelTree>(level.mesh);
        }
        alignment.terrain.level = std::make_shared<const Level>(std::move(level));
    }
    if (alignments_.size() == max_kept_levels) {
        alignments_.erase(alignments_.begin());
    }
    return alignments_.emplace_back(std::move(alignment));
}

std::filesystem::path Overrides::level_file(const recording::Recording& recording) const {
    const std::filesystem::path recorded = recording.description().level_name;
    return level_.path.empty()
               ? game::level_named(game_, recorded.stem().string()).value_or(level_.path)
               : level_.path;
}

/// A folder's tuning is the whole of it, so a key that has left the file is at its default again.
Result<Tuning> Overrides::tuning_for(const Tuning& recorded) const {
    const Result<Tuning> own = game_.path.empty()
                                   ? recorded
                                   : tuning::changed(default_tuning(recorded.rules), game_.tuning);
    return own.and_then([&](const Tuning& tuning) { return tuning::changed(tuning, tuning_); });
}

Result<Scene> Overrides::level_for(const std::filesystem::path& file, const Tuning& tuning,
                                   const std::array<double, 3>* origin) {
    const std::scoped_lock lock{mutex_};
    for (const Variant& known : variants_) {
        if (known.file == file && same_capsule(known.scene.tuning.capsule, tuning.capsule) &&
            known.scene.tuning.rules == tuning.rules &&
            (origin == nullptr || known.scene.level->origin == *origin)) {
            return known.scene;
        }
    }
    Result<Scene> scene = importer::load_scene({file, level_.scale, level_.up}, tuning);
    if (scene && origin != nullptr && scene->level->origin != *origin) {
        if (auto again = importer::load_level({file, level_.scale, level_.up, *origin}, tuning)) {
            scene = make_scene(std::move(again->level), tuning, default_tick_rate, again->tree);
        }
    }
    // A level that is already cooked can only be moved.
    if (scene && origin != nullptr && scene->level->origin != *origin) {
        Level level = *scene->level;
        move_origin(level, *origin);
        scene = make_scene(std::move(level), tuning).map_error([&](const Error& error) {
            return Error{file.string() + ", about the recording's origin: " + error.message};
        });
    }
    if (scene) {
        variants_.push_back({file, *scene});
    }
    return scene;
}

}  // namespace footfall::replay

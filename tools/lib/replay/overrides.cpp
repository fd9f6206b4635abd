#include "tools/lib/replay/overrides.hpp"
#include "tools/lib/level/load_scene.hpp"

#include <bit>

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
    flags.push_back({"--tuning FILE", options.tuning.file,
                     "Replay with the keys that this file sets; the others stay as recorded"});
    flags.push_back(tuning::rules_flag(options.tuning, "the recording's own"));
    flags.push_back({"--level FILE", options.level.path, "Replay on this level instead"});
    importer::add_unit_flags(flags, options.level);
}

Result<> Overrides::load(const OverrideOptions& options) {
    level_ = options.level.source();
    if (level_.path.empty() && (level_.scale != 1 || level_.up != importer::UpAxis::y)) {
        return fail("--scale and --up need --level; a recording's own level is already cooked");
    }
    return tuning::read_tuning_changes(options.tuning)
        .and_then([&](tuning::TuningChanges&& changes) -> Result<> {
            tuning_ = std::move(changes);
            if (level_.path.empty()) {
                return {};
            }
            const Tuning likely =
                tuning::changed(default_tuning(), tuning_).value_or(default_tuning());
            return level_for(likely, nullptr).map([](const Scene& /*scene*/) {});
        });
}

Result<Scene> Overrides::applied_to(const Scene& recorded) {
    return tuning::changed(recorded.tuning, tuning_).and_then([&](const Tuning& tuning) {
        const Result<Scene> base =
            level_.path.empty() ? recorded : level_for(tuning, &recorded.level->origin);
        return base.and_then(
            [&](const Scene& scene) { return retuned(scene, tuning, recorded.tick_rate); });
    });
}

Result<Scene> Overrides::level_for(const Tuning& tuning, const std::array<double, 3>* origin) {
    const std::scoped_lock lock{mutex_};
    for (const auto& [capsule, scene] : variants_) {
        if (same_capsule(capsule, tuning.capsule) &&
            (origin == nullptr || scene.level->origin == *origin)) {
            return scene;
        }
    }
    Result<Scene> scene = importer::load_scene(level_, tuning);
    if (scene && origin != nullptr && scene->level->origin != *origin) {
        Level level = *scene->level;
        move_origin(level, *origin);
        scene = make_scene(std::move(level), tuning).map_error([&](const Error& error) {
            return Error{level_.path.string() + ", about the recording's origin: " + error.message};
        });
    }
    if (scene) {
        variants_.push_back({tuning.capsule, *scene});
    }
    return scene;
}

}  // namespace footfall::replay

#include "tools/lib/scenario/stage.hpp"

#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/lib/cli/log.hpp"

namespace footfall::scenario {
namespace {

/// The scenario's platforms and props go before the level's own, so that their ids count from 1.
Result<> furnish(Level& level, const StagePlan& plan) {
    std::vector<Platform> platforms;
    for (const PlacedPlatform& placed : plan.platforms) {
        platforms.push_back(placed.platform);
        for (const Place& place : placed.path) {
            const Result<Vec3> point = in_simulation(place, level);
            if (!point) {
                return fail(point.error());
            }
            platforms.back().path.push_back(*point);
        }
    }
    std::vector<PropSpec> props;
    for (const PlacedProp& placed : plan.props) {
        const Result<Vec3> position = in_simulation(placed.position, level);
        if (!position) {
            return fail(position.error());
        }
        props.emplace_back(placed.prop).position = *position;
    }
    for (Ladder& ladder : level.ladders) {
        ladder.platform += ladder.platform != 0 ? static_cast<std::uint32_t>(platforms.size()) : 0;
    }
    level.platforms.insert(level.platforms.begin(), platforms.begin(), platforms.end());
    level.props.insert(level.props.begin(), props.begin(), props.end());
    return {};
}

Error in_plan(const StagePlan& plan, const Error& error) {
    return {plan.file.string() + ": " + error.message};
}

/// For the sake of messages, "g/scenarios/.." becomes "g", unless a link makes that another place.
std::filesystem::path game_path(const StagePlan& plan) {
    const std::filesystem::path path = plan.file.parent_path() / plan.game;
    std::error_code ignored;
    return equivalent(path, path.lexically_normal(), ignored) ? path.lexically_normal() : path;
}

/// Another level brings its own units; without one, --scale and --up change the scenario's.
Result<importer::LevelSource> level_source(const StagePlan& plan, const game::Folder& game,
                                           const Overrides& overrides) {
    const bool own = overrides.level.empty();
    importer::LevelSource source = own ? plan.level : importer::LevelSource{overrides.level};
    source.scale = overrides.scale.value_or(source.scale);
    source.up = overrides.up.value_or(source.up);
    return game::choose_level(game, source.path, own ? plan.file.parent_path() : "")
        .map([&](const std::filesystem::path& file) {
            source.path = file;
            return source;
        });
}

/// A scenario with no game may have been written for the first release, and keeps its rules.
Result<Tuning> staged_tuning(const StagePlan& plan, const game::Folder& game,
                             const Overrides& overrides) {
    Result<Tuning> tuning =
        default_tuning(Rules{game.is_given() ? latest_rules_version : first_rules_version});
    for (const tuning::TuningChanges* changes : {&game.tuning, &plan.tuning, &overrides.tuning}) {
        tuning = tuning.and_then([&](const Tuning& now) { return tuning::changed(now, *changes); });
    }
    return tuning;
}

}  // namespace

Result<Vec3> in_simulation(const Place& place, const Level& level) {
    std::array<float, 3> xyz{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double offset = place.at[axis] - level.origin[axis];
        if (std::fabs(offset) > max_coordinate) {
            return fail(fmt::format("{}: [{}] is more than {} m from the level", place.source,
                                    fmt::join(place.at, ", "), max_coordinate));
        }
        xyz[axis] = static_cast<float>(offset);
    }
    return Vec3{xyz[0], xyz[1], xyz[2]};
}

Result<Stage> load_stage(const StagePlan& plan, const Overrides& overrides) {
    const bool replaced = overrides.game.is_given() && !overrides.game_is_fallback;
    const Result<game::Folder> game =
        replaced || plan.game.empty() ? overrides.game : game::open_folder(game_path(plan));
    if (!game) {
        return fail(in_plan(plan, game.error()));
    }
    const Result<Tuning> tuning = staged_tuning(plan, *game, overrides);
    if (!tuning) {
        return fail(tuning.error());
    }
    const Result<importer::LevelSource> source = level_source(plan, *game, overrides);
    Result<importer::LoadedLevel> level =
        source.and_then([&](const auto& chosen) { return importer::load_level(chosen, *tuning); });
    if (!level) {
        return fail(in_plan(plan, level.error()));
    }
    for (const std::string& warning : level->report.warnings) {
        cli::log_warning("{}: {}", source->path.string(), warning);
    }
    return furnished_scene(plan, *tuning, std::move(*level))
        .and_then([&](const Scene& scene) { return game::add_script(*game, scene); })
        .map([&](Scene&& scene) {
            return Stage{std::move(scene), *game, source->path.filename().string(),
                         !game->is_given() && !plan.tuning.rules && !overrides.tuning.rules};
        });
}

Result<Scene> furnished_scene(const StagePlan& plan, const Tuning& tuning,
                              importer::LoadedLevel level) {
    return furnish(level.level, plan).and_then([&] {
        return make_scene(std::move(level.level), tuning, plan.tick_rate, std::move(level.tree))
            .map_error([&](const Error& error) { return in_plan(plan, error); });
    });
}

}  // namespace footfall::scenario

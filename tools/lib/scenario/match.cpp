#include "tools/lib/scenario/match.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/lib/cli/log.hpp"

namespace footfall::scenario {
namespace {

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

/// The scenario's platforms and props go before the level's own, so that their ids count from 1.
Result<> furnish(Level& level, const Scenario& scenario) {
    std::vector<Platform> platforms;
    for (const PlacedPlatform& placed : scenario.platforms) {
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
    for (const PlacedProp& placed : scenario.props) {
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

Error in_scenario(const Scenario& scenario, const Error& error) {
    return {scenario.file.string() + ": " + error.message};
}

}  // namespace

bool Match::Actor::present(std::uint64_t tick) const {
    return part->join <= tick && tick < part->leave.value_or(UINT64_MAX);
}

Command Match::Actor::scripted(std::uint64_t tick) {
    std::uint32_t pressed = 0;
    for (; next_change < part->input.size() && part->input[next_change].tick <= tick;
         ++next_change) {
        const InputChange& change = part->input[next_change];
        move = change.move.value_or(move);
        look = change.look.value_or(look);
        rewind = change.rewind.value_or(rewind);
        pressed |= change.press | (change.hold.value_or(0) & ~held);
        held = change.hold.value_or(held);
    }
    Command command = make_command(move[0], move[1], look[0], look[1]);
    command.pressed = pressed;
    // A press of `run` is a run for that tick, since it acts only while it is held.
    command.held = held | (pressed & bit(Button::run));
    command.rewind = rewind;
    return command;
}

Match::Match(const Scenario& scenario, const Scene& scene)
    : scenario_{&scenario}, simulator_{scene}, world_{make_world(scene, scenario.seed)} {}

Result<Match> Match::start(const Scenario& scenario, const tuning::TuningChanges& overrides) {
    const Result<Tuning> tuning =
        tuning::changed(default_tuning(Rules{first_rules_version}), scenario.tuning)
            .and_then([&](const Tuning& own) { return tuning::changed(own, overrides); });
    if (!tuning) {
        return fail(tuning.error());
    }
    Result<importer::LoadedLevel> level = importer::load_level(scenario.level, *tuning);
    if (!level) {
        return fail(in_scenario(scenario, level.error()));
    }
    for (const std::string& warning : level->report.warnings) {
        cli::log_warning("{}: {}", scenario.level.path.string(), warning);
    }
    return start(scenario, *tuning, std::move(*level));
}

Result<Match> Match::start(const Scenario& scenario, const Tuning& tuning,
                           importer::LoadedLevel level) {
    if (const Result<> furnished = furnish(level.level, scenario); !furnished) {
        return fail(furnished.error());
    }
    const Result<Scene> scene =
        make_scene(std::move(level.level), tuning, scenario.tick_rate, std::move(level.tree));
    if (!scene) {
        return fail(in_scenario(scenario, scene.error()));
    }
    Match match{scenario, *scene};
    return match.cast().map([&] { return std::move(match); });
}

Result<> Match::cast() {
    TickInput everyone;
    for (const Part& part : scenario_->parts) {
        Join join{.yaw = part.yaw};
        if (part.position) {
            const Result<Vec3> position = in_simulation(*part.position, *scene().level);
            if (!position) {
                return fail(position.error());
            }
            join.position = *position;
        }
        for (std::uint32_t i = 0; i < part.count; ++i) {
            join.id = static_cast<PlayerId>(actors_.size() + 1);
            Actor& actor = actors_.emplace_back(Actor{.part = &part, .join = join});
            actor.look[0] = part.yaw.value_or(0);
            if (part.bot) {
                actor.bot.emplace(*part.bot, scenario_->seed);
            }
            everyone.joins.push_back(join);
        }
    }
    everyone.commands.resize(actors_.size());
    return check_input(everyone, world_).map_error([&](const Error& error) {
        return in_scenario(*scenario_, error);
    });
}

void Match::step() {
    const std::uint64_t tick = world_.tick;
    input_.leaves.clear();
    input_.joins.clear();
    input_.commands.clear();
    for (const Actor& actor : actors_) {
        if (actor.part->leave == tick) {
            input_.leaves.push_back(actor.join.id);
        } else if (actor.part->join == tick) {
            input_.joins.push_back(actor.join);
        }
    }
    face_as_spawned();
    for (Actor& actor : actors_) {
        if (actor.present(tick)) {
            input_.commands.push_back(actor.bot ? actor.bot->think(scene(), world_, actor.join.id)
                                                : actor.scripted(tick));
        }
    }
    simulator_.step(world_, input_);
}

/// A script's look starts at the player's yaw. That of a spawn point is known only once the tick
/// has chosen the point, so this tries the tick on a copy of the world.
void Match::face_as_spawned() {
    const auto needs_yaw = [&](const Join& join) {
        return !join.position && !join.yaw && !actors_[join.id - 1].bot;
    };
    if (std::ranges::none_of(input_.joins, needs_yaw)) {
        return;
    }
    World trial = world_;
    TickInput idle = input_;
    idle.commands.resize(trial.players.size() - idle.leaves.size() + idle.joins.size());
    simulator_.step(trial, idle);
    for (const Join& join : input_.joins) {
        if (needs_yaw(join)) {
            actors_[join.id - 1].look[0] = find_player(trial, join.id)->yaw;
        }
    }
}

}  // namespace footfall::scenario

#include "tools/commands/explore/cases.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/lib/cli/progress.hpp"
#include "tools/lib/explore/parallel.hpp"
#include "tools/lib/explore/route.hpp"
#include "tools/lib/io/files.hpp"
#include "tools/lib/report/falls.hpp"
#include "tools/lib/scenario/expectation_checker.hpp"
#include "tools/lib/scenario/match.hpp"
#include "tools/lib/scenario/shrink/edits.hpp"
#include "tools/lib/scenario/shrink/transcript.hpp"
#include "tools/lib/scenario/writer.hpp"

namespace footfall::explore {
namespace {

namespace fs = std::filesystem;

struct Case {
    std::string text;  ///< Empty if no scenario failed.
    std::uint64_t ticks = 0;
};

scenario::Part part_of(const Route& route, const Level& level) {
    scenario::Part part{.join = route.start.tick, .params = route.start.player_params};
    if (route.start.place) {
        part.position = scenario::place_of(route.start.place->position, level);
        part.yaw = route.start.place->yaw;
    }
    scenario::append_change(part.input,
                            scenario::change_of(first_command(route.start), route.start.tick));
    std::uint64_t tick = route.start.tick + 1;
    for (const Step& step : route.steps) {
        scenario::append_change(part.input, scenario::change_of(step.command, tick));
        tick += step.ticks;
    }
    scenario::abridge(part);
    return part;
}

scenario::Scenario scenario_of(const Route& route, const Finding& finding, const Setting& setting) {
    const Level& level = *setting.stage.scene.level;
    scenario::Scenario made{.stage = setting.stage,
                            .first_tick = route.start.tick,
                            .ticks = 1ULL + ticks_of(route.steps),
                            .params = route.start.match_params,
                            .npcs_think = !route.meets_npcs,
                            .parts = {part_of(route, level)}};
    scenario::Expectation expectation{.subject = {scenario::Subject::Sort::player, lone_player}};
    if (finding.kind == FindingKind::escape) {
        // A deeper level has a deeper void, and the same gap must not pass for that.
        made.ticks += setting.stage.scene.tick_rate / 2;
        expectation.throughout = true;
        expectation.fields = {{.name = "fell_out", .expected = {false}}};
    } else {
        const auto [x, y, z] = report::shown_place(finding.way_back, level);
        expectation.tick = made.end_tick() - 1;
        expectation.fields = {{.name = "can_reach", .expected = {List{{x}, {y}, {z}}}}};
    }
    expectation.until = made.end_tick() - 1;
    made.expectations = {std::move(expectation)};
    return made;
}

bool fails_as_text(std::string_view text, const Setting& setting) {
    const auto loaded = [&](const scenario::StagePlan& /*plan*/) -> Result<scenario::Stage> {
        return setting.stage;
    };
    const Result<scenario::Scenario> read = scenario::parse_scenario(text, setting.out, loaded);
    Result<scenario::Match> match = read.and_then(scenario::Match::start);
    if (!match) {
        return false;
    }
    scenario::ExpectationChecker checker{*read};
    while (!match->at_end()) {
        match->step();
        checker.watch(match->world());
    }
    return !checker.misses().empty();
}

Case case_of(const Finding& finding, const Setting& setting, const Archive& archive,
             std::span<const Start> starts) {
    const std::string comment = fmt::format(
        "It fails until this is mended:\nin {}, a player {} at {}.", setting.stage.level_name,
        finding.kind == FindingKind::escape ? "falls out of the level" : "is trapped",
        report::shown_place(finding.position, *archive.scene().level));
    const Route whole = route_to(finding, archive, starts);
    for (const Route& route : {shortened(whole, finding, archive), whole}) {
        const scenario::Scenario made = scenario_of(route, finding, setting);
        std::string text = scenario_text(made, setting.plan, comment);
        if (text.size() <= scenario::max_file_bytes && fails_as_text(text, setting)) {
            return {std::move(text), made.ticks};
        }
    }
    return {};
}

/// By its place, so that a later search replaces only the scenarios of the same faults.
fs::path file_for(const Finding& finding, const Setting& setting, std::set<fs::path>& taken) {
    const auto [x, y, z] = report::shown_place(finding.position, *setting.stage.scene.level);
    const std::string stem =
        fmt::format("{}_{}_{}_{}_{}", fs::path{setting.stage.level_name}.stem().string(),
                    finding_kind_names.at(static_cast<std::size_t>(finding.kind)), std::llround(x),
                    std::llround(y), std::llround(z));
    fs::path file = setting.out / (stem + ".toml");
    for (int twin = 2; !taken.insert(file).second; ++twin) {
        file = setting.out / fmt::format("{}_{}.toml", stem, twin);
    }
    return file;
}

fs::path seen_from(const fs::path& folder, const fs::path& file) {
    std::error_code error;
    const fs::path relative =
        fs::relative(fs::absolute(file, error), fs::absolute(folder, error), error);
    return relative.empty() ? fs::absolute(file, error) : relative;
}

}  // namespace

Result<Setting> load_setting(const game::SceneOptions& options) {
    const Result<game::Folder> game = game::open_folder(options.game);
    Result<game::NamedScene> loaded =
        game.and_then([&](auto&) { return game::load_scene(options); });
    if (!loaded) {
        return fail(loaded.error());
    }
    Setting setting{.stage = {loaded->scene, *game, loaded->level_name},
                    .plan = {.game = game->path.empty() ? game->script : game->path,
                             .level = options.level.source()}};
    const Result<Tuning> own = game::tuning_of(*game, {});
    const Result<Tuning> played = game::tuning_of(*game, options.tuning);
    const Result<fs::path> level = game::choose_level(*game, options.level.path);
    if (!own || !played || !level) {
        return fail(!own ? own.error() : !played ? played.error() : level.error());
    }
    setting.plan.level = level->empty() ? importer::LevelSource{} : setting.plan.level;
    setting.plan.level.path = *level;
    setting.plan.tuning = scenario::changes_between(*own, *played);
    if (game->path.empty()) {
        setting.plan.tuning.rules = played->rules;
    }
    return setting;
}

void aim_at(Setting& setting, const fs::path& out) {
    setting.out = out;
    if (fs::path& game = setting.plan.game; !game.empty()) {
        game = seen_from(out, game);
    }
    if (fs::path& level = setting.plan.level.path; !level.empty()) {
        const bool is_games = game::level_named(setting.stage.game, level.stem().string()) == level;
        level = is_games ? level.stem() : seen_from(out, level);
    }
}

Result<> write_cases(std::vector<Entry>& entries, const Setting& setting, const Archive& archive,
                     std::span<const Start> starts, std::size_t threads) {
    std::vector<Entry*> faults;
    std::array<std::size_t, finding_kind_names.size()> counts{};
    for (Entry& entry : entries) {
        if (entry.is_fault() &&
            counts.at(static_cast<std::size_t>(entry.finding.kind))++ < max_scenarios) {
            faults.push_back(&entry);
        }
    }
    std::vector<Case> cases(faults.size());
    {
        cli::Progress progress{"Writing scenarios", faults.size()};
        in_parallel(faults.size(), threads, [&](std::size_t /*thread*/, std::size_t i) {
            cases[i] = case_of(faults[i]->finding, setting, archive, starts);
            progress.advance();
        });
    }
    std::set<fs::path> taken;
    std::set<ArrivalId> refuted;
    for (std::size_t i = 0; i < faults.size(); ++i) {
        Entry& entry = *faults[i];
        if (!cases[i].text.empty()) {
            entry.scenario = file_for(entry.finding, setting, taken);
            entry.scenario_ticks = cases[i].ticks;
            if (Result<> written = io::write_file(entry.scenario, cases[i].text); !written) {
                return written;
            }
        } else if (entry.finding.kind == FindingKind::trap) {
            refuted.insert(entry.finding.arrival);
        }
    }
    std::erase_if(entries,
                  [&](const Entry& entry) { return refuted.contains(entry.finding.arrival); });
    return {};
}

}  // namespace footfall::explore

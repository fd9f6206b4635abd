#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tools/lib/cli/log.hpp"
#include "tools/lib/cli/output.hpp"
#include "tools/lib/game/options.hpp"
#include "tools/lib/io/numbers.hpp"
#include "tools/lib/report/checks.hpp"
#include "tools/lib/report/inputs.hpp"
#include "tools/lib/report/outputs.hpp"
#include "tools/lib/scenario/verdict.hpp"
#include "tools/lib/tuning/options.hpp"

namespace footfall::commands {
namespace {

using Json = nlohmann::ordered_json;
using report::TestCase;

struct RunOptions {
    std::vector<std::filesystem::path> scenarios;
    scenario::Outputs outputs;
    std::filesystem::path junit;
    std::filesystem::path game;
    tuning::TuningOptions tuning;
    std::filesystem::path level;
    std::optional<double> scale;
    std::optional<std::string> up;
};

Result<scenario::Overrides> overrides_of(const RunOptions& options) {
    const auto game = game::open_folder(options.game);
    const auto tuning = tuning::read_tuning_changes(options.tuning);
    if (!game || !tuning) {
        return fail(game ? tuning.error() : game.error());
    }
    scenario::Overrides overrides{*game, options.level, options.scale, {}, *tuning};
    if (options.up) {
        overrides.up = *options.up == "z" ? importer::UpAxis::z : importer::UpAxis::y;
    }
    return overrides;
}

Result<cli::Exit> run_scenarios(const RunOptions& options, const cli::Context& context) {
    const auto files = report::find_inputs(options.scenarios, ".toml");
    if (!files) {
        return fail(files.error());
    }
    const scenario::Outputs& outputs = options.outputs;
    if (files->size() > 1 &&
        !(outputs.trace.empty() && outputs.recording.empty() && outputs.plot.empty())) {
        return fail(
            fmt::format("--trace, --record and --plot take one scenario, not {}", files->size()));
    }
    report::NamedFiles named{
        *files, {outputs.trace, outputs.plot, options.junit}, outputs.recording};
    named.inputs.insert(named.inputs.end(), {options.tuning.file, options.level});
    const auto stream = report::plan_outputs(named, context);
    const auto overrides = overrides_of(options);
    if (!stream || !overrides) {
        return fail(stream ? overrides.error() : stream.error());
    }
    std::vector<TestCase> cases;
    Json results = Json::array();
    std::size_t without_rules = 0;
    for (const std::filesystem::path& file : *files) {
        const report::Stopwatch stopwatch;
        const Result<scenario::Scenario> read = scenario::read_scenario(file, *overrides);
        report::Checked played = scenario::verdict_on(file, read, outputs);
        played.test.seconds = stopwatch.seconds();
        if (!context.json || played.test.outcome == TestCase::Outcome::error) {
            report::print_case(*stream, played.test);
        }
        if (played.test.outcome != TestCase::Outcome::error && read->stage.names_no_rules) {
            ++without_rules;
        }
        cases.push_back(std::move(played.test));
        results.push_back(std::move(played.json));
    }
    if (without_rules > 0) {
        cli::log_info("{} with no `rules` played under rules 1; set `rules = {}` for the latest",
                      io::counted(without_rules, "scenario"), latest_rules_version);
    }
    return report::conclude("footfall run", cases, options.junit).map([&](cli::Exit exit) {
        if (context.json) {
            cli::print_json(Json{{"ok", report::all_passed(cases)}, {"scenarios", results}});
        } else {
            report::print_totals(*stream, cases);
        }
        return exit;
    });
}

}  // namespace

cli::Command run_command() {
    auto options = std::make_shared<RunOptions>();
    scenario::Outputs& outputs = options->outputs;
    return {
        .name = "run",
        .summary = "Play scripted input with no network, and check its expectations",
        .details =
            "A scenario is a TOML file of players, their input and what is expected of them; "
            "docs/scenarios.md describes it. A folder stands for every *.toml file in it.",
        .examples = {"footfall run examples/scenarios", "footfall run examples/games/ctf/scenarios",
                     "footfall run examples/scenarios/jump.toml --plot jump.svg --record jump.ffr",
                     "footfall run examples/scenarios/jump.toml --trace - | jq .players[0].state"},
        .flags = {{"SCENARIO...", options->scenarios, "Scenario files, or folders of them"},
                  {"--trace FILE", outputs.trace,
                   "Write each tick's world as a line of JSON; - is standard output"},
                  {"--record FILE", outputs.recording, "Write a recording, for `replay verify`"},
                  {"--hashes-only", outputs.hashes_only,
                   "Record each tick's hash but not its state, as a server does"},
                  {"--force", outputs.replace_recording, "Replace the recording if it exists"},
                  {"--plot FILE", outputs.plot, "Draw the paths and the heights, as SVG"},
                  {"--junit FILE", options->junit, "Write the results as JUnit XML"},
                  game::game_flag(options->game),
                  {"--tuning FILE", options->tuning.file, "Change the keys that this file sets"},
                  tuning::rules_flag(options->tuning,
                                     "the scenario's or its game's; with neither, 1"),
                  {"--level FILE", options->level, "Play on this level instead"},
                  {"--scale X",
                   options->scale,
                   "Metres in one of the level's units: 0.01 for centimetres",
                   {1e-6, 1e6}},
                  {"--up y|z", options->up, "The level's upward axis"}},
        .run = [options](const cli::Context& context) { return run_scenarios(*options, context); }};
}

}  // namespace footfall::commands

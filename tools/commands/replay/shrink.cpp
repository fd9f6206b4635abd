#include "tools/lib/scenario/shrink/shrink.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "server/archive/recording_file.hpp"
#include "tools/commands/replay/case_setting.hpp"
#include "tools/commands/replay/commands.hpp"
#include "tools/lib/cli/log.hpp"
#include "tools/lib/cli/output.hpp"
#include "tools/lib/cli/progress.hpp"
#include "tools/lib/io/files.hpp"
#include "tools/lib/io/numbers.hpp"
#include "tools/lib/io/text.hpp"
#include "tools/lib/io/ticks.hpp"
#include "tools/lib/replay/excerpt.hpp"
#include "tools/lib/replay/explanation.hpp"
#include "tools/lib/scenario/miss_report.hpp"
#include "tools/lib/scenario/recorded.hpp"
#include "tools/lib/scenario/run.hpp"
#include "tools/lib/scenario/writer.hpp"

namespace footfall::replay {
namespace {

struct ShrinkFlags {
    std::filesystem::path recording;
    std::filesystem::path expect;
    std::filesystem::path output;
    game::SceneOptions scene;
    scenario::ShrinkOptions search;
    bool force = false;
};

struct ShrunkCase {
    CaseSetting setting;
    scenario::Shrunk shrunk;
};

/// What was written, and how `footfall run` will see it fail.
struct WrittenCase {
    std::vector<std::filesystem::path> copies;
    scenario::Miss miss;
};

Result<> check_output(const ShrinkFlags& flags) {
    const std::string name = flags.output.string();
    if (io::extension_of(flags.output) != ".toml") {
        return fail(name + ": the output is a scenario, so its name must end in .toml");
    }
    std::error_code ignored;
    if (equivalent(flags.output, flags.expect, ignored)) {
        return fail(name + ": it is an input, so it cannot be an output too");
    }
    return io::check_replaceable(flags.output, io::FileKind::scenario).and_then([&] {
        return flags.force || !exists(flags.output, ignored)
                   ? Result<>{}
                   : fail(name + ": it exists; give --force to replace it");
    });
}

/// Plays what was recorded up to its first miss. What came before a gap is of no use after it.
Result<scenario::Fault> find_fault(const recording::Recording& recording,
                                   const scenario::Scenario& outline) {
    auto playback = recording::Playback::as_recorded(recording);
    if (!playback) {
        return fail(playback.error());
    }
    const World& world = playback->world();
    scenario::Transcript transcript{recording.scene(), world};
    scenario::ExpectationChecker checker{outline};
    cli::Progress progress{"Playing", outline.ticks};
    while (checker.misses().empty() && recording.next_kept(world.tick) < outline.end_tick()) {
        Result<> played;
        if (recording.next_kept(world.tick) != world.tick) {
            played = playback->seek(recording.next_kept(world.tick));
            transcript = {recording.scene(), world};
        }
        played = played.and_then([&] { return playback->step(); }).and_then([&] {
            return check_reproduced(*playback);
        });
        if (!played) {
            return fail(played.error());
        }
        transcript.add(playback->played()->input, world);
        checker.watch(world);
        progress.advance();
    }
    if (checker.misses().empty()) {
        return fail(fmt::format("it meets every expectation of {}, so there is nothing to shrink",
                                outline.file.string()));
    }
    const scenario::Miss& miss = checker.misses().front();
    return fault_of(std::move(transcript), miss, outline.expectations[miss.expectation], world);
}

Result<ShrunkCase> find_case(const recording::Recording& recording, const scenario::Fault& fault,
                             const scenario::ExpectationFile& file, const ShrinkFlags& flags) {
    Result<std::vector<CaseSetting>> settings =
        settings_for(recording, flags.recording, flags.output, flags.scene);
    if (!settings) {
        return fail(settings.error());
    }
    const scenario::Miss& miss = fault.symptom.miss;
    for (CaseSetting& setting : *settings) {
        // Today's script may number its events and its kinds in another way.
        const Result<scenario::Scenario> outline = outline_of(recording, setting.stage.scene, file);
        if (!outline) {
            return fail(outline.error());
        }
        cli::Progress progress{"Shrinking", flags.search.budget};
        scenario::ShrinkOptions search = flags.search;
        search.on_progress = [&](std::uint64_t spent) {
            progress.set(std::min(spent, search.budget));
        };
        if (auto shrunk =
                shrink(fault, setting.stage, outline->expectations[miss.expectation], search)) {
            return ShrunkCase{std::move(setting), std::move(*shrunk)};
        }
    }
    const game::SceneOptions& scene = flags.scene;
    const bool is_todays = !scene.game.empty() || !scene.level.path.empty() ||
                           !scene.tuning.file.empty() || !scene.tuning.rules.empty();
    return fail(fmt::format(
        "{}: {}, but no scenario was found that shows it; {}", flags.recording.string(),
        headline_of(miss),
        is_todays ? "the files that the flags name may have mended it already"
                  : "it may need what happened before the recording's first tick or its last gap, "
                    "or the rules of the build that recorded it"));
}

/// The scenario is read back and played before it is written, so what is reported is what it does.
Result<WrittenCase> write_case(const ShrunkCase& found, std::string_view comment,
                               const ShrinkFlags& flags) {
    const std::string text = scenario_text(found.shrunk.scenario, found.setting.plan, comment);
    if (text.size() > scenario::max_file_bytes) {
        return fail("the smallest scenario found is too large for a file; give a larger --budget");
    }
    if (std::error_code ignored; flags.output.has_parent_path()) {
        create_directories(flags.output.parent_path(), ignored);
    }
    const auto copies = write_copies(found.setting, flags.force);
    if (!copies) {
        return fail(copies.error());
    }
    const auto load = [](const scenario::StagePlan& plan) { return load_stage(plan); };
    return scenario::parse_scenario(text, flags.output, load)
        .and_then([](const scenario::Scenario& read) { return run(read, {}); })
        .and_then([&](const scenario::Outcome& outcome) -> Result<WrittenCase> {
            if (outcome.misses.empty()) {
                return fail(flags.output.string() +
                            ": the scenario does not fail once it is read from text; try another "
                            "--lead");
            }
            return io::write_file(flags.output, text).map([&] {
                return WrittenCase{*copies, outcome.misses.front()};
            });
        });
}

void advise(const ShrunkCase& found, const scenario::Symptom& symptom) {
    if (found.setting.copies_level || found.setting.copies_script) {
        cli::log_info(
            "the scenario plays a copy of the recorded {}, which a fix will not change; shrink it "
            "with {} to test your own",
            !found.setting.copies_script ? "level"
            : found.setting.copies_level ? "level and script"
                                         : "script",
            found.setting.copies_script ? "--game" : "--level or --game");
    }
    if (symptom.is_lack) {
        cli::log_info(
            "the expectation is of something that did not come about, so the input during its "
            "ticks "
            "is kept; a bound or no_event shrinks further");
    }
    if (found.shrunk.is_budget_spent) {
        cli::log_info("the search used up its --budget; a larger one may find a smaller scenario");
    }
}

void report_case(const ShrunkCase& found, const WrittenCase& written,
                 const scenario::Miss& recorded, const ShrinkFlags& flags,
                 const cli::Context& context) {
    const scenario::Scenario& scenario = found.shrunk.scenario;
    const std::string name = flags.output.string();
    std::size_t inputs = 0;
    for (const scenario::Part& part : scenario.parts) {
        inputs += part.input.size();
    }
    if (context.json) {
        cli::print_json(nlohmann::ordered_json{
            {"path", name},
            {"players", scenario.player_count()},
            {"ticks", scenario.ticks},
            {"inputs", inputs},
            {"copies", std::vector<std::string>(written.copies.begin(), written.copies.end())},
            {"failure", miss_json(written.miss)},
            {"recorded_failure", miss_json(recorded)},
            {"trials", found.shrunk.trials},
            {"budget_spent", found.shrunk.is_budget_spent}});
        return;
    }
    fmt::print("{}: {}, {} ({}), {} of input\n{}", io::printable(name),
               io::counted(scenario.player_count(), "player"), io::counted(scenario.ticks, "tick"),
               duration_text(scenario.ticks, scenario.stage.scene.tick_rate),
               io::counted(inputs, "line"), miss_text(name, written.miss));
    for (const std::filesystem::path& copy : written.copies) {
        fmt::print("{}: a copy from the recording\n", io::printable(copy.string()));
    }
}

Result<cli::Exit> shrink_recording(const ShrinkFlags& flags, const cli::Context& context) {
    const auto recording =
        check_output(flags).and_then([&] { return archive::open_recording(flags.recording); });
    const auto file = scenario::read_expectation_file(flags.expect);
    if (!recording || !file) {
        return fail(recording ? file.error() : recording.error());
    }
    const Result<scenario::Fault> fault =
        outline_of(*recording, recording->scene(), *file).and_then([&](const auto& outline) {
            return find_fault(*recording, outline).map_error(archive::in_file(flags.recording));
        });
    if (!fault) {
        return fail(fault.error());
    }
    const scenario::Miss& miss = fault->symptom.miss;
    const std::string what = fmt::format("{} ({})", headline_of(miss),
                                         io::clock_text(miss.tick, recording->scene().tick_rate));
    if (!context.json) {
        fmt::print("{}\n", io::printable(flags.recording.string() + ": " + what));
        std::fflush(stdout);
    }
    const std::string comment = fmt::format("It fails until this is mended:\nin {}, {}.",
                                            flags.recording.filename().string(), what);
    return find_case(*recording, *fault, *file, flags).and_then([&](const ShrunkCase& found) {
        return write_case(found, comment, flags).map([&](const WrittenCase& written) {
            report_case(found, written, miss, flags, context);
            std::fflush(stdout);
            advise(found, fault->symptom);
            return cli::Exit::success;
        });
    });
}

}  // namespace

cli::Command shrink_command() {
    auto flags = std::make_shared<ShrinkFlags>();
    cli::Command command{
        .name = "shrink",
        .summary = "Turn a bug in a recording into a short scenario that fails until it is mended",
        .details =
            "It finds the first expectation that the recording breaks, and drops players, time and "
            "input for as long as that still breaks in the same way. docs/shrinking.md describes "
            "it.",
        .examples = {"footfall replay shrink match.ffr --expect no-falls.toml --output gap.toml",
                     "footfall replay shrink match.ffr --expect no-falls.toml --game mygame "
                     "--output mygame/scenarios/gap.toml"},
        .flags =
            {{"RECORDING", flags->recording, "A recording"},
             {.usage = "--expect FILE",
              .variable = flags->expect,
              .help = "A TOML file of [[expect]] tables, as a scenario has them",
              .required = true},
             {.usage = "--output FILE",
              .variable = flags->output,
              .help = "The scenario to write",
              .required = true},
             {"--force", flags->force, "Replace the output if it exists"},
             {"--lead SECONDS",
              flags->search.lead_seconds,
              "Start where the player was at least this long before the fault",
              {0, 86400}},
             {"--budget N", flags->search.budget, "Player-ticks to play in the search", {1, 1e15}},
             {"--game PATH", flags->scene.game,
              "The game's folder or Lua file, for the scenario to name"},
             {"--level FILE", flags->scene.level.path,
              "The level's file, for the scenario to name"},
             {"--tuning FILE", flags->scene.tuning.file, "Change the keys that this file sets"},
             tuning::rules_flag(flags->scene.tuning, "the game's, or else the recording's own")},
        .run = [flags](const cli::Context& context) { return shrink_recording(*flags, context); }};
    importer::add_unit_flags(command.flags, flags->scene.level);
    return command;
}

}  // namespace footfall::replay

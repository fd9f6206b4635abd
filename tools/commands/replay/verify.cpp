#include <thread>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "server/archive/parallel.hpp"
#include "server/archive/recording_file.hpp"
#include "server/archive/terrain_shelf.hpp"
#include "tools/commands/replay/commands.hpp"
#include "tools/lib/cli/output.hpp"
#include "tools/lib/cli/progress.hpp"
#include "tools/lib/io/numbers.hpp"
#include "tools/lib/io/text.hpp"
#include "tools/lib/io/ticks.hpp"
#include "tools/lib/replay/check.hpp"
#include "tools/lib/replay/explanation.hpp"
#include "tools/lib/replay/overrides.hpp"
#include "tools/lib/replay/two_paths.hpp"
#include "tools/lib/report/checks.hpp"
#include "tools/lib/report/inputs.hpp"
#include "tools/lib/report/outputs.hpp"
#include "tools/lib/scenario/miss_report.hpp"
#include "tools/lib/scenario/recorded.hpp"

namespace footfall::replay {
namespace {

using Json = nlohmann::ordered_json;
using recording::Recording;
using report::TestCase;

constexpr std::uint64_t progress_per_file = 1'000'000;

struct VerifyOptions {
    std::vector<std::filesystem::path> paths;
    OverrideOptions overrides;
    std::optional<float> tolerance;
    std::filesystem::path expect;
    std::filesystem::path junit;
    std::filesystem::path plot;
    std::optional<std::uint32_t> jobs;
    bool whole = false;
    bool from_keyframes = false;
};

/// One recording's result, in every form.
struct Verified {
    TestCase test;
    Json json;
    std::optional<Parting> parting;
};

std::string drift_text(const recording::Verdict& verdict) {
    std::string text = "; no drift";
    if (verdict.drift) {
        text = fmt::format("; the largest drift is {:.4g} m, of {} at tick {}",
                           verdict.drift->distance, subject_of(verdict.drift->position),
                           verdict.drift_tick);
    }
    if (verdict.unmeasured_ticks > 0) {
        text += fmt::format("; {} could be measured only at keyframes",
                            io::counted(verdict.unmeasured_ticks, "tick"));
    }
    return text;
}

Json drift_json(const recording::Verdict& verdict) {
    const auto& drift = verdict.drift;
    return {{"distance", drift ? drift->distance : 0.0F},
            {"tick", drift ? Json(verdict.drift_tick) : Json()},
            {"entity", drift ? Json(drift->position.entity) : Json()},
            {"id", drift ? Json(drift->position.id) : Json()},
            {"unmeasured_ticks", verdict.unmeasured_ticks}};
}

Verified summarise(const std::string& name, const Recording& recording, const Scene& scene,
                   const recording::Verdict& verdict, const VerifyOptions& options) {
    const bool ok = !verdict.divergence && !(options.whole && recording.truncated());
    std::uint64_t ticks = recording.ticks().size();
    for (const recording::TickRange& gap : recording.gaps()) {
        ticks -= gap.size();
    }
    Verified verified{
        {.name = name, .outcome = ok ? TestCase::Outcome::passed : TestCase::Outcome::failed},
        {{"path", name},
         {"ok", ok},
         {"ticks", ticks},
         {"ticks_verified", verdict.ticks},
         {"truncated", recording.truncated()},
         {"divergence", nullptr}}};
    std::string& message = verified.test.message;
    message =
        fmt::format("{} ({})", io::counted(ticks, "tick"), duration_text(ticks, scene.tick_rate));
    if (verdict.divergence) {
        const Explanation explanation = explain(
            recording, *verdict.divergence, likely_causes(recording, scene, *verdict.divergence));
        message = headline(explanation);
        verified.test.details = details(explanation);
        verified.json["divergence"] = as_json(explanation);
        verified.parting = {verdict.divergence->tick, explanation.player};
    } else if (verdict.drift) {
        verified.parting = {verdict.drift_tick, verdict.drift->position.player};
    }
    if (options.tolerance) {
        message += verdict.divergence ? fmt::format(", by {:.4g} m", verdict.drift->distance)
                                      : drift_text(verdict);
        verified.json["drift"] = drift_json(verdict);
    }
    message += missing_parts(recording);
    return verified;
}

/// What the recordings are held against.
struct Standards {
    Overrides overrides;
    std::optional<scenario::ExpectationFile> expectations;

    Result<> load(const VerifyOptions& options) {
        Result<> loaded = overrides.load(options.overrides);
        if (!loaded || options.expect.empty()) {
            return loaded;
        }
        return scenario::read_expectation_file(options.expect)
            .map([&](scenario::ExpectationFile&& file) { expectations = std::move(file); });
    }
};

Result<Verified> with_expectations(Verified verified, const Recording& recording,
                                   const Scene& scene, const scenario::ExpectationFile& file) {
    const Result<scenario::Scenario> outline = outline_of(recording, scene, file);
    const auto misses = outline.and_then(
        [&](const scenario::Scenario& read) { return misses_of(recording, read); });
    if (!misses) {
        return fail(misses.error());
    }
    const std::size_t count = outline->expectations.size();
    verified.json["expectations"] = count;
    verified.json["failures"] = Json::array();
    for (const scenario::Miss& miss : *misses) {
        verified.test.details += miss_text(file.path.string(), miss);
        verified.json["failures"].push_back(miss_json(miss));
    }
    if (misses->empty()) {
        verified.test.message += fmt::format("; {} met", io::counted(count, "expectation"));
        return verified;
    }
    verified.test.outcome = TestCase::Outcome::failed;
    verified.json["ok"] = false;
    verified.test.message += fmt::format("; {} ({})", io::printable(headline_of(misses->front())),
                                         io::clock_text(misses->front().tick, scene.tick_rate));
    return verified;
}

Result<Verified> verify_file(const std::filesystem::path& file, const VerifyOptions& options,
                             Standards& standards, archive::TerrainShelf& levels,
                             std::size_t threads, cli::Progress& progress) {
    const Result<Recording> recording = archive::open_recording(file, {levels.finder()});
    if (!recording) {
        return fail(recording.error());
    }
    const std::uint64_t length = std::max<std::uint64_t>(1, recording->ticks().size());
    const CheckOptions how{
        options.tolerance, threads, options.from_keyframes, [&](std::uint64_t ticks) {
            progress.advance(std::min(ticks, length) * progress_per_file / length);
        }};
    return standards.overrides.applied_to(*recording)
        .and_then([&](const Scene& scene) {
            return check(*recording, scene, how).and_then([&](const recording::Verdict& verdict) {
                Verified verified = summarise(file.string(), *recording, scene, verdict, options);
                return standards.expectations ? with_expectations(std::move(verified), *recording,
                                                                  scene, *standards.expectations)
                                              : Result<Verified>{std::move(verified)};
            });
        })
        .map_error(archive::in_file(file));
}

std::vector<Verified> verify_files(std::span<const std::filesystem::path> files,
                                   const VerifyOptions& options, Standards& standards) {
    const std::size_t threads = options.jobs.value_or(std::thread::hardware_concurrency());
    cli::Progress progress{"Verifying", files.size() * progress_per_file};
    std::vector<Verified> results(files.size());
    archive::TerrainShelf levels{max_kept_levels};
    archive::in_parallel(files.size(), threads, [&](std::size_t i) {
        const report::Stopwatch stopwatch;
        Result<Verified> result =
            verify_file(files[i], options, standards, levels, threads / files.size(), progress);
        if (result) {
            results[i] = std::move(*result);
        } else {
            const std::string& message = result.error().message;
            results[i] = {{files[i].string(), 0, TestCase::Outcome::error, message},
                          {{"path", files[i].string()},
                           {"ok", false},
                           {"ticks", 0},
                           {"ticks_verified", 0},
                           {"truncated", false},
                           {"divergence", nullptr},
                           {"error", message}}};
        }
        results[i].test.seconds = stopwatch.seconds();
    });
    return results;
}

/// Draws the first recording that failed, or else the first.
Result<> plot_verified(std::span<const Verified> results, const VerifyOptions& options,
                       Overrides& overrides) {
    const auto failed = std::ranges::find(results, TestCase::Outcome::failed,
                                          [](const Verified& one) { return one.test.outcome; });
    const Verified& chosen = failed != results.end() ? *failed : results.front();
    if (options.plot.empty() || chosen.test.outcome == TestCase::Outcome::error) {
        return {};
    }
    return archive::open_recording(chosen.test.name).and_then([&](const Recording& recording) {
        return overrides.applied_to(recording).and_then([&](const Scene& scene) -> Result<> {
            auto expected = recording::Playback::as_recorded(recording);
            auto actual = recording::Playback::replayed(recording, scene);
            if (!expected || !actual) {
                return fail(expected ? actual.error() : expected.error());
            }
            return plot_two_paths(options.plot, chosen.test.name + ": " + chosen.test.message,
                                  scene, recording.ticks(), *expected, *actual, chosen.parting);
        });
    });
}

Result<cli::Exit> verify_paths(const VerifyOptions& options, const cli::Context& context) {
    if (options.tolerance && options.from_keyframes) {
        return fail("--tolerance and --from-keyframes cannot both be given");
    }
    const auto files = report::find_inputs(options.paths, archive::recording_extension);
    const auto stream = files.and_then([&](std::vector<std::filesystem::path> inputs) {
        inputs.insert(inputs.end(), {options.overrides.tuning.file, options.overrides.level.path,
                                     options.expect});
        return report::plan_outputs({std::move(inputs), {options.junit, options.plot}}, context);
    });
    Standards standards;
    if (const Result<> loaded =
            stream.and_then([&](std::FILE* /*stream*/) { return standards.load(options); });
        !loaded) {
        return fail(loaded.error());
    }
    const std::vector<Verified> results = verify_files(*files, options, standards);
    std::vector<TestCase> cases;
    Json recordings = Json::array();
    for (const Verified& result : results) {
        if (!context.json || result.test.outcome == TestCase::Outcome::error) {
            report::print_case(*stream, result.test);
        }
        cases.push_back(result.test);
        recordings.push_back(result.json);
    }
    // The JUnit file first: CI needs it even if the plot cannot be made.
    return report::conclude("footfall replay verify", cases, options.junit)
        .and_then([&](cli::Exit exit) {
            return plot_verified(results, options, standards.overrides).map([&] { return exit; });
        })
        .map([&](cli::Exit exit) {
            if (context.json) {
                cli::print_json(
                    Json{{"ok", report::all_passed(cases)}, {"recordings", recordings}});
            } else {
                report::print_totals(*stream, cases);
            }
            return exit;
        });
}

}  // namespace

cli::Command verify_command() {
    auto options = std::make_shared<VerifyOptions>();
    cli::Command command{
        .name = "verify",
        .summary = "Play recordings again, and name the first tick, player and field that differ",
        .details =
            "Exits 0 if all agree, 1 if one differs, and 2 if one is damaged or missing. A "
            "truncated recording is checked as far as it goes, and is reported as truncated.",
        .examples = {"footfall replay verify recordings --junit replays.xml",
                     "footfall replay verify mygame/recordings --game mygame",
                     "footfall replay verify jump.ffr --tuning game.toml --plot jump.svg",
                     "footfall replay verify jump.ffr --tuning game.toml --tolerance 0.05"},
        .flags =
            {{"PATH...", options->paths, "Recordings, or folders of *.ffr files"},
             {"--tolerance METRES",
              options->tolerance,
              "Accept any difference that leaves each player and prop this near its place",
              {0, 1e9}},
             {"--expect FILE", options->expect,
              "Also fail a recording that breaks one of this file's [[expect]] tables"},
             {"--junit FILE", options->junit, "Write the results as JUnit XML"},
             {"--plot FILE", options->plot,
              "Draw the recorded and the replayed path of the first that differs, as SVG"},
             {"--whole", options->whole, "Fail a recording that is truncated"},
             {"--from-keyframes", options->from_keyframes,
              "Restore every keyframe into a fresh simulator"},
             {"--jobs N", options->jobs, "Threads; one for each core if not given", {1, 1024}}},
        .run = [options](const cli::Context& context) { return verify_paths(*options, context); }};
    add_override_flags(command.flags, options->overrides);
    return command;
}

}  // namespace footfall::replay

#include "tools/lib/scenario/run.hpp"

#include <algorithm>

#include "proto/recording/recorder.hpp"
#include "tools/lib/cli/log.hpp"
#include "tools/lib/cli/progress.hpp"
#include "tools/lib/report/file_sink.hpp"
#include "tools/lib/report/path_plot.hpp"
#include "tools/lib/report/trace.hpp"
#include "tools/lib/scenario/match.hpp"

namespace footfall::scenario {
namespace {

using io::IfExists;
using io::OutputFile;

/// The files that follow a match tick by tick.
class Witnesses {
public:
    Result<> open(const Scenario& scenario, const Match& match, const Outputs& outputs) {
        const auto opened =
            open_if_named(outputs.recording,
                          outputs.replace_recording ? IfExists::replace : IfExists::refuse,
                          recording_)
                .and_then([&] { return open_if_named(outputs.trace, IfExists::replace, trace_); })
                .and_then([&] { return open_if_named(outputs.plot, IfExists::replace, picture_); });
        if (opened && (recording_ || outputs.sink != nullptr)) {
            const recording::Description description{.session = scenario.file.stem().string(),
                                                     .level_name = scenario.stage.level_name,
                                                     .keeps_states = !outputs.hashes_only};
            recorder_.emplace(recording_ ? sink_.emplace(*recording_) : *outputs.sink, description,
                              match.scene(), match.world());
        }
        if (picture_) {
            paths_.emplace();
        }
        return opened;
    }

    Result<> watch(const Match& match) {
        const World& world = match.world();
        if (trace_) {
            trace_->write(report::trace_line(world, match.scene()));
        }
        if (recorder_) {
            recorder_->record(match.input(), world);
        }
        for (std::size_t i = 0; paths_ && i < world.players.size(); ++i) {
            paths_->add(world.tick - 1, world.players[i]);
        }
        return for_each_file(&OutputFile::status);
    }

    Result<> close(const Scenario& scenario, const Match& match) {
        if (recorder_) {
            recorder_->finish(match.world());
        }
        if (paths_) {
            picture_->write(paths_->svg(match.scene(), scenario.file.filename().string()));
        }
        return for_each_file(&OutputFile::commit);
    }

private:
    /// Up to the first that fails.
    Result<> for_each_file(auto method) {
        Result<> result;
        for (OutputFile* file : {trace_.get(), recording_.get(), picture_.get()}) {
            if (result && file != nullptr) {
                result = (file->*method)();
            }
        }
        return result;
    }

    static Result<> open_if_named(const std::filesystem::path& path, IfExists if_exists,
                                  std::unique_ptr<OutputFile>& file) {
        if (path.empty()) {
            return {};
        }
        return OutputFile::open(path, if_exists).map([&](std::unique_ptr<OutputFile>&& opened) {
            file = std::move(opened);
        });
    }

    std::unique_ptr<OutputFile> trace_;
    std::unique_ptr<OutputFile> recording_;
    std::unique_ptr<OutputFile> picture_;
    std::optional<report::FileSink> sink_;
    std::optional<recording::Recorder> recorder_;
    std::optional<report::PathPlot> paths_;
};

void heed_script(const Match& match, std::vector<ScriptFailure>& failures) {
    for (const std::string& line : match.script_output().printed) {
        cli::log_info("tick {}: {}", match.world().tick - 1, line);
    }
    for (const ScriptFailure& failure : match.script_output().failures) {
        const auto is_alike = [&](const ScriptFailure& known) {
            return known.file == failure.file && known.line == failure.line;
        };
        if (failures.size() < max_reported_failures && std::ranges::none_of(failures, is_alike)) {
            failures.push_back(failure);
        }
    }
}

}  // namespace

Result<Outcome> run(const Scenario& scenario, const Outputs& outputs) {
    Result<Match> match = Match::start(scenario);
    if (!match) {
        return fail(match.error());
    }
    Witnesses witnesses;
    Result<> result = witnesses.open(scenario, *match, outputs);
    ExpectationChecker checker{scenario};
    std::vector<ScriptFailure> failures;
    report::FallCounter falls;
    cli::Progress progress{"Playing", scenario.ticks};
    while (result && !match->at_end()) {
        match->step();
        checker.watch(match->world());
        falls.watch(match->scene(), match->world());
        heed_script(*match, failures);
        if (outputs.on_tick) {
            outputs.on_tick(match->world());
        }
        result = witnesses.watch(*match);
        progress.advance();
    }
    return result.and_then([&] { return witnesses.close(scenario, *match); }).map([&] {
        return Outcome{hash_world(match->world()), checker.misses(), failures, falls.falls()};
    });
}

}  // namespace footfall::scenario

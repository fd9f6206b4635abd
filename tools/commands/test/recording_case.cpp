#include "tools/commands/test/recording_case.hpp"

#include <mutex>

#include <fmt/format.h>

#include "server/archive/recording_file.hpp"
#include "tools/commands/test/blame.hpp"
#include "tools/commands/test/stretches.hpp"
#include "tools/lib/io/numbers.hpp"
#include "tools/lib/io/shell.hpp"
#include "tools/lib/io/text.hpp"
#include "tools/lib/replay/explanation.hpp"
#include "tools/lib/replay/rerecord.hpp"
#include "tools/lib/report/checks.hpp"
#include "tools/lib/scenario/verdict.hpp"

namespace footfall::testing {
namespace {

using Json = nlohmann::ordered_json;
using recording::Playback;
using recording::Recording;
using report::Checked;
using report::TestCase;

std::uint64_t kept_ticks(const Recording& recording, std::uint64_t end) {
    std::uint64_t ticks = end - recording.ticks().first;
    for (const recording::TickRange& gap : recording.gaps()) {
        ticks -= gap.end <= end ? gap.size() : 0;
    }
    return ticks;
}

Result<MatchOutcome> outcome_of(Result<Playback> playback, const TickWatcher& watch = {}) {
    if (!playback) {
        return fail(playback.error());
    }
    MatchOutcome outcome;
    while (!playback->at_end()) {
        if (const Result<> played = playback->step(); !played) {
            return fail(played.error());
        }
        outcome.watch(*playback);
        if (watch) {
            watch(*playback);
        }
    }
    return outcome;
}

std::string listed(std::string_view heading, const std::vector<std::string>& lines) {
    std::string text = lines.empty() ? "" : fmt::format("  {}:\n", heading);
    for (const std::string& line : lines) {
        text += fmt::format("    {}\n", line);
    }
    return text;
}

class RecordingCase {
public:
    RecordingCase(const std::filesystem::path& file, const Suite& suite, const Recording& recording,
                  replay::AlignedScene today, Checked& result)
        : file_{file},
          suite_{suite},
          recording_{recording},
          today_{std::move(today)},
          watched_{suite.coverage.watching(today_.scene)},
          common_{recording.scene(), today_.scene},
          reached_{today_.scene},
          test_{result.test},
          json_{result.json} {}

    Result<> run() {
        const Replay replay{recording_, watched_, common_, suite_.threads, watcher()};
        const Result<std::optional<PlayChange>> change = first_change(replay);
        if (!change) {
            return fail(archive::in_file(file_)(change.error()));
        }
        // Past a change the replay is another match, and the threads have gone different distances.
        const std::optional<ScriptFailure> failure =
            failure_ && (!*change || failure_->tick <= (*change)->divergence.tick) ? failure_
                                                                                   : std::nullopt;
        const std::vector<replay::Cause> edits = edits_since(recording_, today_);
        json_["changes"] = replay::as_json(edits);
        json_["not_compared"] = common_.uncompared();
        if (*change) {
            report_change(**change);
        } else {
            report_agreement(edits);
        }
        test_.details += listed("Not compared", common_.uncompared());
        Result<> result;
        if (failure) {
            report_failure(*failure);
        } else if (suite_.update && (*change || (!edits.empty() && recording_.gaps().empty()))) {
            result = update();
        } else if (*change) {
            report_extent(replay, **change);
        }
        suite_.coverage.add(reached_, today_.scene, recording_.description().level_name);
        return result;
    }

private:
    TickWatcher watcher() {
        return [this](const Playback& playback) {
            reached_.watch(playback.world());
            if (const auto& failures = playback.script_output().failures; !failures.empty()) {
                const std::scoped_lock lock{mutex_};
                if (!failure_ || failures.front().tick < failure_->tick) {
                    failure_ = failures.front();
                }
            }
        };
    }

    void report_agreement(const std::vector<replay::Cause>& edits) {
        const std::uint64_t ticks = kept_ticks(recording_, recording_.ticks().end);
        json_["ticks_verified"] = ticks;
        test_.message = fmt::format(
            "{} ({}){}", io::counted(ticks, "tick"),
            replay::duration_text(ticks, today_.scene.tick_rate),
            edits.empty() ? "" : "; play is the same after " + io::counted(edits.size(), "edit"));
    }

    void report_change(const PlayChange& change) {
        replay::Explanation explanation =
            replay::explain(recording_, change.divergence, causes_of(change, recording_, today_));
        if (change.compared) {
            explanation.scene = common_.names();
        }
        test_.outcome = TestCase::Outcome::failed;
        test_.message = headline(explanation);
        if (!explanation.causes.empty()) {
            test_.message += "; " + explanation.causes.front().text;
        }
        test_.details = details(explanation);
        address_ = viewer_address(change.divergence.tick, explanation.player);
        json_["ticks_verified"] = kept_ticks(recording_, change.divergence.tick);
        json_["divergence"] = as_json(explanation);
    }

    void report_extent(const Replay& replay, const PlayChange& change) {
        const std::vector<Stretch> stretches = compare_stretches(replay, change.divergence.tick);
        const std::string command =
            fmt::format("footfall view {} {}", io::shell_word(file_.string()), suite_.game_flags);
        test_.details += stretches_text(stretches, today_.scene.tick_rate) +
                         listed("To watch it, run this and open the address", {command, address_});
        json_["stretches"] = stretches_json(stretches);
        json_["view"] = {{"command", command}, {"url", address_}};
    }

    void report_failure(const ScriptFailure& failure) {
        test_.outcome = TestCase::Outcome::failed;
        test_.message =
            io::printable("the script failed: " + game::failure_text(suite_.game.game(), failure));
        json_["script_errors"].push_back(scenario::failure_json(failure));
    }

    /// The level exactly as a server loads it, so that `replay verify --game` passes too, unless
    /// its order or its spawn points alone would make this into another match.
    Scene scene_to_record(const MatchOutcome& outcome) const {
        const Result<Scene> exact = suite_.game.applied_to(recording_);
        const bool serves = exact && (*exact->level == *today_.scene.level ||
                                      outcome_of(Playback::carried(recording_, *exact)) == outcome);
        return serves ? *exact : today_.scene;
    }

    Result<> update() {
        failure_.reset();
        const Result<MatchOutcome> before = outcome_of(Playback::as_recorded(recording_));
        const Result<MatchOutcome> after =
            outcome_of(Playback::carried(recording_, watched_), watcher());
        if (!before || !after) {
            return fail(archive::in_file(file_)(before ? after.error() : before.error()));
        }
        if (failure_) {
            report_failure(*failure_);
            return {};
        }
        return write(scene_to_record(*after)).map([&] {
            if (test_.outcome == TestCase::Outcome::failed) {
                test_.message = "it " + test_.message;
                test_.details += outcome_text(*before, *after, today_.scene.tick_rate);
            }
            test_.outcome = TestCase::Outcome::passed;
            test_.message = "updated: " + test_.message;
            json_["updated"] = true;
            json_["outcome"] = {{"before", outcome_json(*before)}, {"after", outcome_json(*after)}};
        });
    }

    Result<> write(const Scene& scene) const {
        recording::Description description = recording_.description();
        if (const std::filesystem::path level = suite_.game.level_file(recording_);
            !level.empty()) {
            description.level_name = level.filename().string();
        }
        return replay::check_closed(file_)
            .and_then([&] {
                return Playback::carried(recording_, scene).map_error(archive::in_file(file_));
            })
            .and_then([&](Playback&& playback) {
                return replay::rerecord(file_, recording_, description, playback,
                                        [] { return Result<>{}; });
            });
    }

    const std::filesystem::path& file_;
    const Suite& suite_;
    const Recording& recording_;
    const replay::AlignedScene today_;
    const Scene watched_;  ///< The same scene, for the replays that count as coverage.
    const CommonPlay common_;
    Reached reached_;
    std::mutex mutex_;
    std::optional<ScriptFailure> failure_;  ///< The earliest.
    std::string address_;
    TestCase& test_;
    Json& json_;
};

/// Whether it is of an imported level that the game does not have.
bool lacks_its_level(const Recording& recording, const replay::Overrides& game) {
    const std::string& name = recording.description().level_name;
    return !name.empty() && name != "playground" && game.level_file(recording).empty();
}

Result<> test_opened(const std::filesystem::path& file, const Suite& suite,
                     const Recording& recording, Checked& result) {
    result.json["ticks"] = kept_ticks(recording, recording.ticks().end);
    result.json["truncated"] = recording.truncated();
    const bool lacks_level = lacks_its_level(recording, suite.game);
    // It must not pass on its own copy of a level that has been deleted or renamed.
    if (std::error_code ignored;
        lacks_level && exists(suite.game.game().path / "levels", ignored)) {
        const std::filesystem::path name = recording.description().level_name;
        result.test.outcome = TestCase::Outcome::failed;
        result.test.message =
            fmt::format("it was played on the level {}, which levels/ does not have",
                        io::in_quotes(name.stem().string()));
        result.test.details =
            listed("If the level was renamed, run",
                   {fmt::format("footfall replay update {} {} --level NAME --force",
                                io::shell_word(file.string()), suite.game_flags)});
        result.json["changes"] =
            replay::as_json({{"level", result.test.message, name.stem().string()}});
        return {};
    }
    return suite.game.aligned_to(recording)
        .map_error(archive::in_file(file))
        .and_then([&](replay::AlignedScene&& today) {
            return RecordingCase{file, suite, recording, std::move(today), result}.run();
        })
        .map([&] {
            result.test.message += replay::missing_parts(recording);
            result.test.message +=
                lacks_level ? "; on its own copy of the level, since the game has no levels/" : "";
        });
}

}  // namespace

Checked test_recording(const std::filesystem::path& file, const Suite& suite) {
    const report::Stopwatch stopwatch;
    Checked result{{file.string()},
                   {{"path", file.string()},
                    {"ok", false},
                    {"ticks", 0},
                    {"ticks_verified", 0},
                    {"truncated", false},
                    {"divergence", nullptr},
                    {"changes", Json::array()},
                    {"not_compared", Json::array()},
                    {"script_errors", Json::array()},
                    {"updated", false}}};
    const Result<> tested = archive::open_recording(file, {suite.levels.finder()})
                                .and_then([&](const Recording& recording) {
                                    return test_opened(file, suite, recording, result);
                                });
    if (!tested) {
        result.test = {file.string(), 0, TestCase::Outcome::error, tested.error().message};
        result.json["error"] = tested.error().message;
    }
    result.json["ok"] = result.test.outcome == TestCase::Outcome::passed;
    result.test.seconds = stopwatch.seconds();
    return result;
}

}  // namespace footfall::testing

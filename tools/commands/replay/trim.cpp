#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "proto/recording/recorder.hpp"
#include "server/archive/recording_file.hpp"
#include "tools/commands/replay/commands.hpp"
#include "tools/lib/cli/output.hpp"
#include "tools/lib/io/text.hpp"
#include "tools/lib/replay/excerpt.hpp"
#include "tools/lib/replay/explanation.hpp"
#include "tools/lib/report/file_sink.hpp"
#include "tools/lib/report/outputs.hpp"

namespace footfall::replay {
namespace {

struct TrimOptions {
    std::filesystem::path recording;
    std::filesystem::path output;
    ExcerptOptions excerpt;
    bool hashes_only = false;
    bool force = false;
};

Result<> write_excerpt(const recording::Recording& recording, recording::TickRange ticks,
                       bool keeps_states, io::OutputFile& file) {
    for (const recording::TickRange& gap : recording.gaps()) {
        if (gap.first < ticks.end && ticks.first < gap.end) {
            return fail(fmt::format("it lacks {}; trim to one side of that", ticks_text(gap)));
        }
    }
    auto playback = recording::Playback::as_recorded(recording);
    if (!playback) {
        return fail(playback.error());
    }
    const auto check = [&] { return check_reproduced(*playback); };
    return playback->seek(ticks.first).and_then(check).and_then([&] {
        recording::Description description = recording.description();
        description.keeps_states = keeps_states;
        description.copied_from = recording.build();
        description.lineage = {};  // A copy says nothing of whether the session has ended.
        report::FileSink sink{file};
        recording::Recorder recorder{sink, description, recording.scene(), playback->world(),
                                     playback->members()};
        const auto record = [&] {
            recorder.record(playback->played()->input, playback->world(),
                            playback->played()->joined);
            return file.status().and_then(check);
        };
        return play_until(*playback, recording, ticks.end, record).map([&] {
            recorder.finish(playback->world());
        });
    });
}

Result<cli::Exit> trim(const TrimOptions& options, const cli::Context& context) {
    // With --force, the output may be the recording itself.
    const auto stream = report::plan_outputs({.recording = options.output}, context);
    if (!stream) {
        return fail(stream.error());
    }
    const auto recording = archive::open_recording(options.recording);
    const auto ticks = recording.and_then([&](const recording::Recording& opened) {
        return excerpt_of(opened, options.excerpt).map_error(archive::in_file(options.recording));
    });
    if (!ticks) {
        return fail(ticks.error());
    }
    const auto file = io::OutputFile::open(
        options.output, options.force ? io::IfExists::replace : io::IfExists::refuse);
    if (!file) {
        return fail(file.error());
    }
    const Result<> played = write_excerpt(*recording, *ticks, !options.hashes_only, **file);
    return commit_played(played, options.recording, **file).map([&] {
        const std::string name = options.output.string();
        if (context.json) {
            cli::print_json(nlohmann::ordered_json{
                {"path", name}, {"first_tick", ticks->first}, {"ticks", ticks->size()}});
        } else {
            fmt::print(*stream, "{}: {} ({})\n", io::printable(name), ticks_text(*ticks),
                       duration_text(ticks->size(), recording->scene().tick_rate));
        }
        return cli::Exit::success;
    });
}

}  // namespace

cli::Command trim_command() {
    auto options = std::make_shared<TrimOptions>();
    cli::Command command{
        .name = "trim",
        .summary = "Cut a range of ticks into a recording that verifies by itself",
        .details = "The ticks keep their numbers.",
        .examples = {"footfall replay trim jump.ffr --from 55 --to 90 --output takeoff.ffr"},
        .flags = {{"RECORDING", options->recording, "A recording"},
                  {.usage = "--output FILE",
                   .variable = options->output,
                   .help = "The new recording",
                   .required = true},
                  {"--hashes-only", options->hashes_only,
                   "Keep each tick's hash but not its state, for a smaller file"},
                  {"--force", options->force, "Replace the output if it exists"}},
        .run = [options](const cli::Context& context) { return trim(*options, context); }};
    add_excerpt_flags(command.flags, options->excerpt);
    return command;
}

}  // namespace footfall::replay

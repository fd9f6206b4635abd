#include <nlohmann/json.hpp>

#include "server/archive/recording_file.hpp"
#include "tools/commands/replay/commands.hpp"
#include "tools/lib/cli/output.hpp"
#include "tools/lib/io/output_file.hpp"
#include "tools/lib/replay/excerpt.hpp"
#include "tools/lib/report/outputs.hpp"
#include "tools/lib/report/trace.hpp"

namespace footfall::replay {
namespace {

struct ExportOptions {
    std::filesystem::path recording;
    std::filesystem::path output = "-";
    ExcerptOptions excerpt;
};

/// Gives the number of lines.
Result<std::uint64_t> write_trace(const recording::Recording& recording,
                                  const ExcerptOptions& excerpt, io::OutputFile& file) {
    const auto ticks = excerpt_of(recording, excerpt);
    auto playback = recording::Playback::as_recorded(recording);
    if (!ticks || !playback) {
        return fail(ticks ? playback.error() : ticks.error());
    }
    std::uint64_t lines = 0;
    const auto write_line = [&] {
        return check_reproduced(*playback).and_then([&] {
            file.write(report::trace_line(playback->world(), recording.scene()));
            ++lines;
            return file.status();
        });
    };
    return playback->seek(ticks->first)
        .and_then([&] { return play_until(*playback, recording, ticks->end, write_line); })
        .map([&] { return lines; });
}

Result<cli::Exit> export_trace(const ExportOptions& options, const cli::Context& context) {
    if (context.json && options.output == "-") {
        return fail("the trace is JSON Lines already; with --json, give --output FILE");
    }
    const auto recording = report::plan_outputs({{options.recording}, {options.output}}, context)
                               .and_then([&](std::FILE* /*stream*/) {
                                   return archive::open_recording(options.recording);
                               });
    if (!recording) {
        return fail(recording.error());
    }
    const auto file = io::OutputFile::open(options.output, io::IfExists::replace);
    if (!file) {
        return fail(file.error());
    }
    const auto lines = write_trace(*recording, options.excerpt, **file);
    return commit_played(lines.map([](std::uint64_t /*lines*/) {}), options.recording, **file)
        .map([&] {
            if (context.json) {
                cli::print_json(
                    nlohmann::ordered_json{{"path", options.output.string()}, {"ticks", *lines}});
            }
            return cli::Exit::success;
        });
}

}  // namespace

cli::Command export_command() {
    auto options = std::make_shared<ExportOptions>();
    cli::Command command{
        .name = "export",
        .summary = "Write a recording's trace: the world after each tick, as a line of JSON",
        .examples = {"footfall replay export jump.ffr --from 60 --to 70 | jq .players[0].position",
                     "footfall replay export jump.ffr --output jump.jsonl"},
        .flags = {{"RECORDING", options->recording, "A recording"},
                  {"--output FILE", options->output, "Where to write; - is standard output"}},
        .run = [options](const cli::Context& context) { return export_trace(*options, context); }};
    add_excerpt_flags(command.flags, options->excerpt);
    return command;
}

}  // namespace footfall::replay

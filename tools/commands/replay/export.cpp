#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "proto/recording/roster.hpp"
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
    bool commands = false;
    bool events = false;
};

/// Gives the number of ticks.
Result<std::uint64_t> write_trace(const recording::Recording& recording, recording::TickRange ticks,
                                  bool events_alone, io::OutputFile& file) {
    auto playback = recording::Playback::as_recorded(recording);
    if (!playback) {
        return fail(playback.error());
    }
    std::uint64_t count = 0;
    const auto write_line = [&] {
        return check_reproduced(*playback).and_then([&] {
            const World& world = playback->world();
            if (!events_alone) {
                file.write(report::trace_line(world, recording.scene()));
            } else if (!world.events.empty()) {
                file.write(report::events_line(world, recording.scene()));
            }
            ++count;
            return file.status();
        });
    };
    return playback->seek(ticks.first)
        .and_then([&] { return play_until(*playback, recording, ticks.end, write_line); })
        .map([&] { return count; });
}

/// The same. It simulates nothing, so it also serves a recording that this build cannot reproduce.
Result<std::uint64_t> write_commands(const recording::Recording& recording,
                                     recording::TickRange ticks, io::OutputFile& file) {
    recording::TickReader reader{recording};
    std::vector<PlayerId> people;
    std::uint64_t count = 0;
    for (std::uint64_t tick = recording.next_kept(ticks.first); tick < ticks.end;) {
        const Result<recording::Keyframe> start = recording.keyframe_before(tick);
        if (!start) {
            return fail(start.error());
        }
        std::vector<recording::Member> roster = start->members;
        for (tick = start->world.tick; tick < ticks.end && recording.next_kept(tick) == tick;
             ++tick) {
            const Result<const recording::RecordedTick*> recorded = reader.at(tick);
            if (!recorded || !file.status()) {
                return fail(recorded ? file.status().error() : recorded.error());
            }
            const TickInput& input = (*recorded)->input;
            recording::update_roster(roster, input, (*recorded)->joined);
            if (roster.size() != input.commands.size()) {
                return fail(fmt::format("the commands of tick {} do not fit its players", tick));
            }
            people.resize(roster.size());
            std::ranges::transform(roster, people.begin(), &recording::Member::player);
            if (tick >= ticks.first) {
                file.write(report::commands_line(tick, input, people, recording.scene()));
                ++count;
            }
        }
        tick = recording.next_kept(tick);
    }
    return count;
}

Result<cli::Exit> export_trace(const ExportOptions& options, const cli::Context& context) {
    if (context.json && options.output == "-") {
        return fail("the trace is JSON Lines already; with --json, give --output FILE");
    }
    if (options.commands && options.events) {
        return fail("--commands and --events cannot both be given");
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
    const auto lines =
        excerpt_of(*recording, options.excerpt).and_then([&](recording::TickRange ticks) {
            return options.commands ? write_commands(*recording, ticks, **file)
                                    : write_trace(*recording, ticks, options.events, **file);
        });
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
                     "footfall replay export jump.ffr --output jump.jsonl",
                     "footfall replay export jump.ffr --events --from 0:01"},
        .flags = {{"RECORDING", options->recording, "A recording"},
                  {"--output FILE", options->output, "Where to write; - is standard output"},
                  {"--events", options->events,
                   "Write only the events, of the ticks that have any"},
                  {"--commands", options->commands,
                   "Write each tick's commands, joins, leaves and messages instead"}},
        .run = [options](const cli::Context& context) { return export_trace(*options, context); }};
    add_excerpt_flags(command.flags, options->excerpt);
    return command;
}

}  // namespace footfall::replay

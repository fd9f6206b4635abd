#include "tools/lib/scenario/recorded.hpp"

#include <set>

#include <fmt/format.h>

#include "proto/recording/playback.hpp"
#include "tools/lib/io/files.hpp"
#include "tools/lib/io/toml/toml.hpp"

namespace footfall::scenario {
namespace {

Result<std::set<PlayerId>> players_of(const recording::Recording& recording) {
    std::set<PlayerId> ids;
    recording::TickReader reader{recording};
    const auto [first, end] = recording.ticks();
    for (std::uint64_t tick = first; tick < end; ++tick) {
        if (tick == first || recording.next_kept(tick) != tick) {
            tick = recording.next_kept(tick);
            const Result<recording::Keyframe> start = recording.keyframe_before(tick);
            if (!start) {
                return fail(start.error());
            }
            for (const recording::Member& member : start->members) {
                ids.insert(member.player);
            }
        }
        if (tick == end) {
            break;
        }
        const Result<const recording::RecordedTick*> recorded = reader.at(tick);
        if (!recorded) {
            return fail(recorded.error());
        }
        for (const Join& join : (*recorded)->input.joins) {
            ids.insert(join.id);
        }
    }
    return ids;
}

/// An expectation is settled in its last tick, so the file must have that one.
Result<> check_settled(const recording::Recording& recording, const Scenario& outline) {
    for (const Expectation& expectation : outline.expectations) {
        if (recording.next_kept(expectation.until) != expectation.until) {
            return fail(fmt::format("{}:{}: tick {} is in a gap of the recording",
                                    outline.file.string(), expectation.line, expectation.until));
        }
    }
    return {};
}

}  // namespace

Result<ExpectationFile> read_expectation_file(const std::filesystem::path& path) {
    return io::read_text(path, io::max_toml_bytes).and_then([&](std::string&& text) {
        return io::parse_toml(text, path.string()).map([&](const toml::table& /*table*/) {
            return ExpectationFile{path, text};
        });
    });
}

Result<Scenario> outline_of(const recording::Recording& recording, const Scene& scene,
                            const ExpectationFile& file) {
    if (recording.ticks().size() == 0) {
        return fail("it has no ticks to check");
    }
    const Result<std::set<PlayerId>> players = players_of(recording);
    if (!players) {
        return fail(players.error());
    }
    Scenario outline{.file = file.path,
                     .stage = {scene},
                     .first_tick = recording.ticks().first,
                     .ticks = recording.ticks().size()};
    for (const PlayerId id : *players) {
        outline.parts.push_back({.id = id});
    }
    return parse_expectations(file.text, file.path, outline)
        .and_then([&](std::vector<Expectation>&& expectations) {
            outline.expectations = std::move(expectations);
            return check_settled(recording, outline);
        })
        .map([&] { return std::move(outline); });
}

Result<std::vector<Miss>> misses_of(const recording::Recording& recording,
                                    const Scenario& outline) {
    auto playback = recording::Playback::replayed(recording, outline.stage.scene);
    if (!playback) {
        return fail(playback.error());
    }
    ExpectationChecker checker{outline};
    while (recording.next_kept(playback->world().tick) < outline.end_tick()) {
        if (const Result<> stepped = playback->step(); !stepped) {
            return fail(stepped.error());
        }
        checker.watch(playback->world());
    }
    return checker.misses();
}

}  // namespace footfall::scenario

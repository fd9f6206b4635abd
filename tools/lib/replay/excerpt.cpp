#include "tools/lib/replay/excerpt.hpp"

#include <fmt/format.h>

#include "server/archive/recording_file.hpp"
#include "tools/lib/cli/progress.hpp"
#include "tools/lib/io/text.hpp"
#include "tools/lib/io/ticks.hpp"
#include "tools/lib/replay/explanation.hpp"

namespace footfall::replay {

namespace {

Result<std::uint64_t> tick_of_flag(std::string_view flag, const std::optional<std::string>& text,
                                   std::uint32_t tick_rate, std::uint64_t otherwise) {
    const std::optional<std::uint64_t> tick = text ? io::tick_named(*text, tick_rate) : otherwise;
    if (!tick) {
        return fail(fmt::format("{} must be a tick's number, or {}, not {}", flag,
                                io::time_examples, io::in_quotes(*text)));
    }
    return *tick;
}

}  // namespace

void add_excerpt_flags(std::vector<cli::Flag>& flags, ExcerptOptions& options) {
    flags.push_back(
        {"--from TICK", options.from, "The first tick to keep, or a time such as 2:35"});
    flags.push_back({"--to TICK", options.to, "The last tick to keep, or a time"});
}

Result<recording::TickRange> excerpt_of(const recording::Recording& recording,
                                        const ExcerptOptions& options) {
    const recording::TickRange all = recording.ticks();
    const std::uint32_t rate = recording.scene().tick_rate;
    const Result<std::uint64_t> first = tick_of_flag("--from", options.from, rate, all.first);
    const Result<std::uint64_t> last = tick_of_flag("--to", options.to, rate, UINT64_MAX);
    if (!first || !last) {
        return fail(first ? last.error() : first.error());
    }
    const auto shown = [&](const std::string& text, std::uint64_t tick) {
        return io::seconds_named(text) ? fmt::format("{} (tick {})", text, tick) : text;
    };
    if (options.from && !all.contains(*first)) {
        return fail(fmt::format("--from is {}, but the recording has {} ({} to {})",
                                shown(*options.from, *first), ticks_text(all),
                                io::clock_text(all.first, rate), io::clock_text(all.end, rate)));
    }
    if (*last < *first) {
        return fail(fmt::format("--to is {}, which is before the first tick, {}",
                                shown(*options.to, *last), *first));
    }
    return recording::TickRange{*first, *last < all.end ? *last + 1 : all.end};
}

Result<> play_until(recording::Playback& playback, const recording::Recording& recording,
                    std::uint64_t end, const std::function<Result<>()>& on_tick) {
    cli::Progress progress{"Playing", end - std::min(end, playback.world().tick)};
    Result<> result;
    while (result && recording.next_kept(playback.world().tick) < end) {
        result = playback.step().and_then(on_tick);
        progress.advance();
    }
    return result;
}

Result<> check_reproduced(const recording::Playback& playback) {
    if (playback.matches()) {
        return {};
    }
    return fail(fmt::format(
        "the file has only the hash of tick {}, which this build does not reproduce; "
        "`footfall replay verify` says why, and `footfall replay update` accepts the new results",
        playback.world().tick - 1));
}

Result<> commit_played(const Result<>& played, const std::filesystem::path& source,
                       io::OutputFile& file) {
    return file.status()
        .and_then([&] { return played.map_error(archive::in_file(source)); })
        .and_then([&] { return file.commit(); });
}

}  // namespace footfall::replay

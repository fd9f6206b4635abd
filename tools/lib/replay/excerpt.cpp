#include "tools/lib/replay/excerpt.hpp"

#include <fmt/format.h>

#include "server/archive/recording_file.hpp"
#include "tools/lib/cli/progress.hpp"
#include "tools/lib/replay/explanation.hpp"

namespace footfall::replay {

void add_excerpt_flags(std::vector<cli::Flag>& flags, ExcerptOptions& options) {
    flags.push_back({"--from TICK", options.from, "The first tick to keep"});
    flags.push_back({"--to TICK", options.to, "The last tick to keep"});
}

Result<recording::TickRange> excerpt_of(const recording::Recording& recording,
                                        const ExcerptOptions& options) {
    const recording::TickRange all = recording.ticks();
    const std::uint64_t first = options.from.value_or(all.first);
    if (options.from && !all.contains(first)) {
        return fail(fmt::format("--from is {}, but the recording has {}", first, ticks_text(all)));
    }
    if (options.to && *options.to < first) {
        return fail(
            fmt::format("--to is {}, which is before the first tick, {}", *options.to, first));
    }
    return recording::TickRange{first,
                                options.to && *options.to < all.end ? *options.to + 1 : all.end};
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

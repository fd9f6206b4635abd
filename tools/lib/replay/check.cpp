#include "tools/lib/replay/check.hpp"

#include "server/archive/parallel.hpp"

namespace footfall::replay {
namespace {

using recording::TickRange;

std::vector<TickRange> pieces_of(const recording::Recording& recording, const Scene& scene,
                                 const CheckOptions& options) {
    const auto keyframes = recording.keyframe_ticks();
    std::size_t count = options.threads > 1 ? 4 * options.threads : 1;
    // Drift builds up from the start, and a keyframe says nothing of another level's props.
    if (options.tolerance || scene.level->props != recording.scene().level->props) {
        count = 1;
    }
    count = options.from_keyframes ? keyframes.size() : std::min(count, keyframes.size());
    std::vector<TickRange> pieces;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t next = (i + 1) * keyframes.size() / count;
        pieces.push_back({keyframes[i * keyframes.size() / count],
                          next < keyframes.size() ? keyframes[next] : recording.ticks().end});
    }
    return pieces;
}

}  // namespace

Result<recording::Verdict> check(const recording::Recording& recording, const Scene& scene,
                                 const CheckOptions& options) {
    constexpr std::uint64_t ticks_per_report = 64;
    const std::vector<TickRange> pieces = pieces_of(recording, scene, options);
    std::vector<Result<recording::Verdict>> verdicts(pieces.size());
    std::atomic<std::size_t> first_failed = pieces.size();
    archive::in_parallel(pieces.size(), options.threads, [&](std::size_t i) {
        const auto on_tick = [&](const recording::Playback& playback) {
            if (options.on_progress && playback.world().tick % ticks_per_report == 0) {
                options.on_progress(ticks_per_report);
            }
            if (options.on_tick) {
                options.on_tick(playback);
            }
            return i < first_failed;
        };
        if (i < first_failed) {
            verdicts[i] = verify(recording, scene, {options.tolerance, pieces[i], on_tick});
        }
        if (!verdicts[i] || verdicts[i]->divergence) {
            for (std::size_t known = first_failed;
                 i < known && !first_failed.compare_exchange_weak(known, i);) {
            }
        }
    });

    const std::size_t last = std::min(first_failed.load(), pieces.size() - 1);
    Result<recording::Verdict> verdict = std::move(verdicts[last]);
    for (std::size_t i = 0; verdict && i < last; ++i) {
        verdict->ticks += verdicts[i]->ticks;
    }
    return verdict;
}

}  // namespace footfall::replay

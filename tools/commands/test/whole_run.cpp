#include "tools/commands/test/whole_run.hpp"

#include <algorithm>

#include "server/archive/parallel.hpp"
#include "tools/commands/test/play_differences.hpp"
#include "tools/lib/replay/check.hpp"

namespace footfall::testing {
namespace {

using recording::Playback;

/// Each side plays a batch of ticks by itself, so that two threads can share the work.
constexpr std::size_t max_batch_ticks = 256;
constexpr std::size_t max_batch_bodies = 8192;

/// One side of the comparison.
struct Lane {
    Playback playback;
    Side side;
    std::vector<World> worlds;  ///< Common ones, of which the first `filled` are this batch's.
    std::size_t filled = 0;
    Result<> status;
    bool reproduces = true;

    /// It stops early at an error, and before a recorded tick whose world is not known.
    void play(const Replay& replay, std::size_t ticks, std::uint64_t end) {
        worlds.resize(ticks);
        for (filled = 0; filled < ticks && replay.recording.next_kept(playback.world().tick) < end;
             ++filled) {
            status = playback.step();
            reproduces = side == Side::today || playback.matches();
            if (!status || !reproduces) {
                return;
            }
            if (side == Side::today && replay.watch) {
                replay.watch(playback);
            }
            replay.common.project(playback.world(), side, worlds[filled]);
        }
    }
};

Result<PlayChange> describe_change(const Replay& replay, const World& recorded,
                                   const World& today) {
    const std::uint64_t tick = recorded.tick - 1;
    return Playback::replayed(replay.recording, replay.recording.scene())
        .and_then([&](Playback&& own) {
            return own.seek(tick + 1).map([&] {
                return PlayChange{
                    {.tick = tick,
                     .expected_hash = hash_world(recorded),
                     .actual_hash = hash_world(today),
                     .compared_tick = tick,
                     .differences = play_differences(recorded, today, replay.common.names()),
                     .reproduces_as_recorded = own.matches()},
                    places_of_differences(recorded, today)};
            });
        });
}

Result<PlayChange> describe_lost_tick(const Replay& replay, std::uint64_t tick) {
    const recording::Recording& recording = replay.recording;
    const auto keyframes = recording.keyframe_ticks();
    const recording::TickRange range{*(std::ranges::upper_bound(keyframes, tick) - 1), tick + 1};
    return verify(recording, recording.scene(), {.range = range})
        .map([&](const recording::Verdict& verdict) {
            return PlayChange{
                verdict.divergence.value_or(recording::Divergence{.tick = tick}), {}, false};
        });
}

/// Both playbacks are at the same tick.
Result<std::optional<PlayChange>> compare_until(const Replay& replay, Playback recorded,
                                                Playback today, std::uint64_t end) {
    const auto found = [](PlayChange&& change) { return std::optional{std::move(change)}; };
    std::array lanes{Lane{std::move(recorded), Side::recorded},
                     Lane{std::move(today), Side::today}};
    Lane& old = lanes[0];
    Lane& now = lanes[1];
    PlayComparer comparer{replay.common};
    while (replay.recording.next_kept(old.playback.world().tick) < end) {
        const World& world = old.playback.world();
        const std::size_t ticks = std::clamp<std::size_t>(
            max_batch_bodies / (1 + world.players.size() + world.props.size()), 1, max_batch_ticks);
        archive::in_parallel(lanes.size(), replay.threads,
                             [&](std::size_t i) { lanes.at(i).play(replay, ticks, end); });
        for (std::size_t i = 0; i < std::min(old.filled, now.filled); ++i) {
            if (!comparer.agree(old.worlds[i], now.worlds[i])) {
                return describe_change(replay, old.worlds[i], now.worlds[i]).map(found);
            }
        }
        if (!old.status || !now.status) {
            return fail(old.status ? now.status.error() : old.status.error());
        }
        if (!old.reproduces) {
            return describe_lost_tick(replay, old.playback.played()->tick).map(found);
        }
    }
    return std::nullopt;
}

/// Starts both sides from the keyframe before `tick`. One that today's replay has itself arrived at
/// is taken as it is, and any other is carried over.
Result<std::optional<PlayChange>> compare_from(const Replay& replay, std::uint64_t tick,
                                               std::uint64_t end, bool arrived) {
    Result<Playback> recorded = Playback::as_recorded(replay.recording);
    Result<Playback> today = Playback::carried(replay.recording, replay.scene);
    if (!recorded || !today) {
        return fail(recorded ? today.error() : recorded.error());
    }
    return recorded->jump_to_keyframe(tick)
        .and_then([&] {
            return arrived ? today->restore(recorded->keyframe()) : today->jump_to_keyframe(tick);
        })
        .and_then(
            [&] { return compare_until(replay, *std::move(recorded), *std::move(today), end); });
}

}  // namespace

Result<std::optional<PlayChange>> first_change(const Replay& replay) {
    const recording::TickRange all = replay.recording.ticks();
    if (!replay.common.same_numbers()) {
        return compare_from(replay, all.first, all.end, false);
    }
    // While the hashes agree there is nothing to compare, and every thread can take a part.
    return replay::check(replay.recording, replay.scene,
                         {.threads = replay.threads, .on_tick = replay.watch})
        .and_then([&](const recording::Verdict& verdict) -> Result<std::optional<PlayChange>> {
            if (!verdict.divergence) {
                return std::nullopt;
            }
            return compare_from(replay, verdict.divergence->tick, all.end, true);
        });
}

bool changes_by(const recording::Recording& recording, const Scene& scene, std::uint64_t tick) {
    const CommonPlay common{recording.scene(), scene};
    const auto change = compare_from({recording, scene, common}, tick, tick + 1, false);
    return change && change->has_value();
}

}  // namespace footfall::testing

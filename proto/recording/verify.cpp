#include "proto/recording/verify.hpp"

#include <algorithm>

namespace footfall::recording {
namespace {

/// Plays a replay beside the recording, up to the first tick at which they part.
class Verifier {
public:
    Verifier(const Recording& recording, Playback replay, const VerifyOptions& options)
        : recording_{recording}, replay_{std::move(replay)}, options_{options} {}

    Result<Verdict> run() {
        const TickRange range = options_.range.value_or(recording_.ticks());
        if (range.first > replay_.world().tick) {
            auto start = recording_.keyframe_before(range.first);
            if (auto restored = start.and_then(
                    [&](Keyframe& keyframe) { return replay_.restore(std::move(keyframe)); });
                !restored) {
                return fail(restored.error());
            }
        }
        while (!replay_.at_end() && recording_.next_kept(replay_.world().tick) < range.end) {
            if (auto checked = replay_.step().and_then([&] { return check_tick(); }); !checked) {
                return fail(checked.error());
            }
            if (verdict_.divergence) {
                break;
            }
            ++verdict_.ticks;
            if (options_.on_tick && !options_.on_tick(replay_)) {
                break;
            }
        }
        return verdict_;
    }

private:
    Result<> check_tick() {
        if (replay_.matches()) {
            return check_keyframe();
        }
        ever_differed_ = true;
        return options_.tolerance ? check_drift() : explain();
    }

    /// Seeking starts from keyframes, so each must be the world that playing arrives at.
    Result<> check_keyframe() const {
        const World& world = replay_.world();
        if (!std::ranges::binary_search(recording_.keyframe_ticks(), world.tick)) {
            return {};
        }
        return recording_.keyframe_before(world.tick)
            .and_then([&](const Keyframe& kept) -> Result<> {
                if (hash_world(kept.world) != replay_.played()->hash ||
                    (!ever_differed_ && kept.world.trails != world.trails)) {
                    return fail(
                        "the keyframe at tick " + std::to_string(world.tick) +
                        " is damaged: it is not the world that the ticks before it lead to");
                }
                return {};
            });
    }

    Result<> check_drift() {
        return recorded_world().and_then([&](const World* expected) -> Result<> {
            if (expected == nullptr) {
                ++verdict_.unmeasured_ticks;
                return {};
            }
            const auto drift = largest_drift(*expected, replay_.world());
            if (!drift || (verdict_.drift && drift->distance <= verdict_.drift->distance)) {
                return {};
            }
            verdict_.drift = drift;
            verdict_.drift_tick = replay_.played()->tick;
            return drift->distance > *options_.tolerance ? diverge({drift->position}) : Result<>{};
        });
    }

    /// Names the fields that differ: now if the recorded world is known, or at the next keyframe.
    Result<> explain() {
        if (auto noted = diverge({}); !noted) {
            return noted;
        }
        for (;;) {
            const auto expected = recorded_world();
            if (!expected) {
                return fail(expected.error());
            }
            const std::uint64_t next = replay_.world().tick;
            if (*expected != nullptr) {
                verdict_.divergence->compared_tick = next - 1;
                verdict_.divergence->differences =
                    differences(**expected, replay_.world(), max_reported_differences,
                                recording_.scene().declared(), replay_.scene().declared());
                return {};
            }
            if (replay_.at_end() || recording_.next_kept(next) != next) {
                return {};
            }
            if (auto stepped = replay_.step(); !stepped) {
                return stepped;
            }
        }
    }

    Result<> diverge(std::vector<Difference> found) {
        const RecordedTick& played = *replay_.played();
        return Playback::replayed(recording_, recording_.scene()).and_then([&](Playback&& own) {
            return own.seek(played.tick + 1).map([&] {
                verdict_.divergence = {.tick = played.tick,
                                       .expected_hash = played.hash,
                                       .actual_hash = hash_world(replay_.world()),
                                       .compared_tick = played.tick,
                                       .differences = std::move(found),
                                       .reproduces_as_recorded = own.matches()};
            });
        });
    }

    /// The recorded world at the replay's tick, or null if it is not known. A file with only
    /// hashes still yields it wherever this build, in the recorded scene, arrives at the hash.
    Result<const World*> recorded_world() {
        if (!reference_) {
            auto opened = Playback::as_recorded(recording_);
            if (!opened) {
                return fail(opened.error());
            }
            reference_.emplace(std::move(*opened));
        }
        return reference_->seek(replay_.world().tick).map([&] {
            return reference_->matches() ? &reference_->world() : nullptr;
        });
    }

    const Recording& recording_;
    Playback replay_;
    const VerifyOptions& options_;
    std::optional<Playback> reference_;
    bool ever_differed_ = false;
    Verdict verdict_;
};

}  // namespace

Result<Verdict> verify(const Recording& recording, const Scene& scene,
                       const VerifyOptions& options) {
    return Playback::replayed(recording, scene).and_then([&](Playback&& replay) {
        return Verifier{recording, std::move(replay), options}.run();
    });
}

}  // namespace footfall::recording

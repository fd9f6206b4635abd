#pragma once

#include <mutex>
#include <thread>

#include "proto/recording/verify.hpp"
#include "tools/viewer/viewer.hpp"

namespace footfall::viewer {

/// Events past this many are played, but not marked on the timeline.
inline constexpr std::size_t max_marks = 4'000'000;
/// A longer list is thinned evenly.
inline constexpr std::size_t max_marks_shown = 20'000;
/// Worlds kept after a divergence, one for each keyframe's interval: two hours.
inline constexpr std::size_t max_drifted_keyframes = 1440;

/// Plays a whole recording in the background, to find its events and where it diverges.
class ReplayScan {
public:
    explicit ReplayScan(RecordingSource source);

    const RecordingSource& source() const { return source_; }

    /// What is known so far, with the events of one player, or for 0 those that concern everyone.
    std::string message(PlayerId player) const;

    bool diverged_by(std::uint64_t tick) const;

    /// After a divergence, the file's keyframes are not this replay's. This is the one of its own
    /// from which to play on to a world's tick, if it has one.
    std::optional<recording::Keyframe> keyframe_before(std::uint64_t tick) const;

private:
    struct Mark {
        std::uint64_t tick = 0;
        PlayerId player = 0;
        EventType type = EventType::join;
    };

    Result<> run(const std::stop_token& stop);
    Result<> follow_drift(std::uint64_t first_tick, const std::stop_token& stop);
    void note(const World& world);

    const RecordingSource source_;
    mutable std::mutex mutex_;
    std::vector<Mark> marks_;
    std::vector<recording::Keyframe> drifted_;
    std::optional<recording::Divergence> divergence_;
    std::uint64_t checked_tick_ = 0;
    bool finished_ = false;
    std::string problem_;
    std::jthread thread_;
};

}  // namespace footfall::viewer

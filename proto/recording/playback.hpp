#pragma once

#include "proto/recording/recording.hpp"
#include "sim/tick/scene_change.hpp"
#include "sim/tick/simulator.hpp"

namespace footfall::recording {

/// A position in a recording, with the world there. After a failed call, only `seek` may follow.
class Playback {
public:
    /// Shows what was recorded, as closely as the file allows. Where this build plays it
    /// differently, it takes the file's states, or else returns to the file at each keyframe.
    static Result<Playback> as_recorded(const Recording& recording);

    /// Shows what this build makes of the recorded commands, in a scene of the same tick rate.
    /// Stepping takes nothing else from the file, except across a gap.
    static Result<Playback> replayed(const Recording& recording, const Scene& scene);

    /// The same in an edited scene, by names: each keyframe goes through a `SceneChange`, and the
    /// script's buttons keep their meaning when they are declared in another order.
    static Result<Playback> carried(const Recording& recording, const Scene& scene);

    const World& world() const { return now_.world; }
    const Scene& scene() const { return simulator_.scene(); }
    /// Who is in the world, in id order.
    const std::vector<Member>& members() const { return now_.members; }
    /// Both of those, for `restore`.
    const Keyframe& keyframe() const { return now_; }
    bool at_end() const;

    /// Plays tick `world().tick`, or in a gap the first after it. Not at the end.
    Result<> step();

    /// The tick that the last `step` played: `input.commands[i]` is that of `world().players[i]`.
    /// Null if there was none since the last jump.
    const RecordedTick* played() const { return played_; }

    /// Of the last `step`.
    const ScriptOutput& script_output() const { return simulator_.script_output(); }

    /// What `carried` could not keep of the keyframe that it last went to.
    const std::vector<std::string>& losses() const { return losses_; }

    /// Whether the world has the recorded hash.
    bool matches() const { return matches_; }

    /// Makes `world().tick` this tick, or the nearest that the file has, by playing on from the
    /// last keyframe before it. So `played()` is the tick before, wherever the file has that.
    Result<> seek(std::uint64_t tick);

    /// Goes to a keyframe of the file, or to one that this playback gave. Past a divergence, the
    /// latter is the way to seek in a replay without returning to what was recorded.
    Result<> restore(Keyframe keyframe);

    /// Goes to the file's last keyframe at or before the tick.
    Result<> jump_to_keyframe(std::uint64_t tick);

private:
    Playback(const Recording& recording, const Scene& scene, bool follows_file);
    Result<> follow_file();

    Recording recording_;
    TickReader reader_;
    Simulator simulator_;
    bool follows_file_;
    Keyframe now_;
    const RecordedTick* played_ = nullptr;
    bool matches_ = true;
    std::vector<std::uint32_t> scratch_;
    std::optional<SceneChange> change_;
    std::vector<std::string> losses_;
    std::unique_ptr<RecordedTick> translated_;  ///< Null unless the script's buttons differ.
};

/// Gives a script's buttons the numbers that their names have in another script, or drops them.
void translate_buttons(Command& command, const Declarations& from, const Declarations& to);

/// Where a match stood when its recording stopped, to go on from there in `recording.scene()`.
Result<Keyframe> last_state(const Recording& recording);

}  // namespace footfall::recording

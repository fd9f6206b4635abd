#pragma once

#include <functional>
#include <utility>

#include <doctest/doctest.h>

#include "proto/recording/recorder.hpp"
#include "proto/recording/verify.hpp"

namespace footfall::test {

/// Fails the test with the error's own words.
template <class T>
T must(Result<T> result) {
    REQUIRE_MESSAGE(result.has_value(), (result ? "" : result.error().message));
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

template <class T>
std::string refusal(const Result<T>& result) {
    return result ? "(it was accepted)" : result.error().message;
}

inline Scene flat_scene(const Tuning& tuning = default_tuning(), std::uint32_t tick_rate = 60) {
    Level level;
    add_quad(level.mesh, {-500, 0, -500}, {-500, 0, 500}, {500, 0, 500}, {500, 0, -500});
    return must(make_scene(std::move(level), tuning, tick_rate));
}

/// A match that is recorded as it is played, and that keeps every world for comparison.
class RecordedMatch {
public:
    using Script = std::function<Command(const World& world, PlayerId player)>;

    /// The recording claims to be of `claimed`; another `played` stands for a build with other
    /// rules.
    RecordedMatch(recording::Sink& sink, const Scene& played, const Scene& claimed,
                  bool keeps_states)
        : simulator_{played},
          worlds{make_world(played, 5)},
          recorder{sink, {.session = "yard", .keeps_states = keeps_states}, claimed, worlds[0]} {}

    RecordedMatch(recording::Sink& sink, const Scene& scene, bool keeps_states = false)
        : RecordedMatch{sink, scene, scene, keeps_states} {}

    void join(std::optional<Vec3> position = {}, const std::string& name = "") {
        const auto id = static_cast<PlayerId>(worlds.back().next_player_id + next_.joins.size());
        next_.joins.push_back({id, position});
        joined_.push_back({id, 1000 + id, name});
        present_.push_back(id);
    }

    void leave(PlayerId player) {
        next_.leaves.push_back(player);
        std::erase(present_, player);
    }

    void play(std::uint64_t ticks, const Script& script) {
        for (std::uint64_t i = 0; i < ticks; ++i) {
            World world = worlds.back();
            for (const PlayerId player : present_) {
                next_.commands.push_back(script(world, player));
            }
            simulator_.step(world, next_);
            recorder.record(next_, world, joined_);
            worlds.push_back(std::move(world));
            inputs.push_back(std::exchange(next_, {}));
            joined_.clear();
        }
    }

    void finish() { recorder.finish(worlds.back()); }

private:
    Simulator simulator_;
    TickInput next_;
    std::vector<recording::Member> joined_;
    std::vector<PlayerId> present_;

public:
    std::vector<World> worlds;  ///< `worlds[t]` is the world before tick t.
    std::vector<TickInput> inputs;
    recording::Recorder recorder;
};

/// Each player runs in a circle of its own, and jumps now and then.
inline Command circling(const World& world, PlayerId player) {
    const auto yaw = static_cast<float>((world.tick * 2 + player * 50) % 360);
    const bool jumps = (world.tick + player * 7) % 90 == 0;
    return make_command(0, 1, yaw, 0, bit(Button::run) | (jumps ? bit(Button::jump) : 0));
}

}  // namespace footfall::test

#include "tools/bots/inputs.hpp"

#include <cmath>
#include <map>
#include <numbers>
#include <utility>

#include <fmt/format.h>

#include "proto/recording/playback.hpp"
#include "proto/recording/roster.hpp"
#include "server/archive/recording_file.hpp"

namespace footfall::bots {
namespace {

using recording::Member;

/// Deals each tick's commands out to those who were present.
Result<> deal_commands(const recording::Recording& recording, RecordedInputs& inputs,
                       std::map<PlayerId, std::vector<Command>>& by_player) {
    recording::TickReader reader{recording};
    std::vector<Member> roster;
    std::optional<std::uint64_t> expected;
    for (std::uint64_t tick = recording.next_kept(recording.ticks().first);
         tick < recording.ticks().end; tick = recording.next_kept(tick + 1)) {
        if (std::exchange(expected, tick + 1) != tick) {
            const Result<recording::Keyframe> keyframe = recording.keyframe_before(tick);
            if (!keyframe) {
                return fail(keyframe.error());
            }
            roster = keyframe->members;
        }
        const Result<const recording::RecordedTick*> recorded = reader.at(tick);
        if (!recorded) {
            return fail(recorded.error());
        }
        const TickInput& input = (*recorded)->input;
        recording::update_roster(roster, input, (*recorded)->joined);
        if (input.commands.size() != roster.size()) {
            return fail(fmt::format("tick {} does not have one command for each player", tick));
        }
        if (inputs.commands + roster.size() > max_recorded_commands) {
            inputs.is_cut = true;
            break;
        }
        inputs.commands += roster.size();
        for (std::size_t i = 0; i < roster.size(); ++i) {
            by_player[roster[i].player].push_back(input.commands[i]);
        }
    }
    return {};
}

}  // namespace

Result<> add_tracks(const recording::Recording& recording, RecordedInputs& inputs) {
    std::map<PlayerId, std::vector<Command>> by_player;
    const Scene& scene = recording.scene();
    const auto declared = std::make_shared<const Declarations>(scene.declared());
    return deal_commands(recording, inputs, by_player).map([&] {
        for (auto& [player, commands] : by_player) {
            if (commands.size() >= scene.tick_rate) {
                commands.shrink_to_fit();
                inputs.tracks.push_back({std::move(commands), scene.tick_rate, declared});
            }
        }
    });
}

Result<RecordedInputs> read_inputs(std::span<const std::filesystem::path> files) {
    RecordedInputs inputs;
    for (const std::filesystem::path& file : files) {
        const Result<> added =
            archive::open_recording(file, {.find_terrain = recording::level_alone})
                .and_then([&](const recording::Recording& recording) {
                    return add_tracks(recording, inputs).map_error(archive::in_file(file));
                });
        if (!added) {
            return fail(added.error());
        }
    }
    if (inputs.tracks.empty()) {
        return fail(fmt::format("{}: nobody played in it for as long as a second",
                                files.empty() ? "" : files.front().string()));
    }
    return inputs;
}

TrackPlayer::TrackPlayer(std::span<const Track> tracks, std::uint64_t number)
    : track_{tracks[number % tracks.size()]} {
    // Multiples of the golden ratio are spread evenly, however many there are.
    const std::uint64_t copy = number / tracks.size();
    const double share = std::fmod(static_cast<double>(copy) * std::numbers::phi, 1.0);
    position_ = static_cast<std::size_t>(share * static_cast<double>(track_.commands.size()));
}

Command TrackPlayer::next(const Scene& scene) {
    std::uint32_t pressed = 0;
    for (owed_ += track_.tick_rate; owed_ > 0; owed_ -= scene.tick_rate) {
        held_ = track_.commands[position_];
        pressed |= held_.pressed;
        position_ = (position_ + 1) % track_.commands.size();
    }
    Command command = held_;
    command.pressed = pressed;
    recording::translate_buttons(command, *track_.declared, scene.declared());
    return command;
}

}  // namespace footfall::bots

#include "tools/viewer/relay/replay_scan.hpp"

#include <nlohmann/json.hpp>

#include "proto/recording/recorder.hpp"
#include "tools/viewer/relay/messages.hpp"

namespace footfall::viewer {
namespace {

bool concerns_everyone(EventType type) {
    return type == EventType::join || type == EventType::leave || type == EventType::death;
}

nlohmann::json describe(const recording::Divergence& divergence) {
    std::string text = "Diverges at tick " + std::to_string(divergence.tick);
    PlayerId player = 0;
    if (!divergence.differences.empty()) {
        const recording::Difference& first = divergence.differences.front();
        player = first.player;
        text += divergence.compared_tick == divergence.tick
                    ? ": "
                    : "; by tick " + std::to_string(divergence.compared_tick) + ": ";
        text += std::string{first.entity} + (first.id != 0 ? " " + std::to_string(first.id) : "");
        text += ", " + std::string{first.field.name};
    }
    return {{"tick", divergence.tick}, {"player", player}, {"description", text}};
}

}  // namespace

ReplayScan::ReplayScan(RecordingSource source)
    : source_{std::move(source)}, thread_{[this](const std::stop_token& stop) {
          const Result<> outcome = run(stop);
          const std::scoped_lock lock{mutex_};
          problem_ = outcome ? "" : outcome.error().message;
          finished_ = true;
      }} {}

Result<> ReplayScan::run(const std::stop_token& stop) {
    const auto on_tick = [&](const recording::Playback& playback) {
        note(playback.world());
        return !stop.stop_requested();
    };
    const auto verdict = recording::verify(source_.recording, source_.scene, {.on_tick = on_tick});
    if (!verdict) {
        return fail(verdict.error());
    }
    if (!verdict->divergence) {
        return {};
    }
    {
        const std::scoped_lock lock{mutex_};
        divergence_ = verdict->divergence;
    }
    return follow_drift(verdict->divergence->tick, stop);
}

Result<> ReplayScan::follow_drift(std::uint64_t first_tick, const std::stop_token& stop) {
    auto playback = recording::Playback::replayed(source_.recording, source_.scene);
    if (!playback) {
        return fail(playback.error());
    }
    const std::uint64_t interval = recording::keyframe_seconds * source_.scene.tick_rate;
    Result<> played = playback->seek(first_tick + 1);
    for (std::uint64_t count = 0; played && !stop.stop_requested(); ++count) {
        note(playback->world());
        if (count % interval == 0 && count / interval < max_drifted_keyframes) {
            const std::scoped_lock lock{mutex_};
            drifted_.push_back(playback->keyframe());
        }
        if (playback->at_end()) {
            break;
        }
        played = playback->step();
    }
    return played;
}

void ReplayScan::note(const World& world) {
    const std::scoped_lock lock{mutex_};
    checked_tick_ = world.tick - 1;
    for (const Event& event : world.events) {
        if (marks_.size() < max_marks) {
            marks_.push_back({checked_tick_, event.player, event.type});
        }
    }
}

bool ReplayScan::diverged_by(std::uint64_t tick) const {
    const std::scoped_lock lock{mutex_};
    return divergence_ && divergence_->tick <= tick;
}

std::optional<recording::Keyframe> ReplayScan::keyframe_before(std::uint64_t tick) const {
    const std::scoped_lock lock{mutex_};
    const auto tick_of = [](const recording::Keyframe& keyframe) { return keyframe.world.tick; };
    const auto after = std::ranges::lower_bound(drifted_, tick, {}, tick_of);
    const std::uint64_t interval = recording::keyframe_seconds * source_.scene.tick_rate;
    if (after == drifted_.begin() || tick - tick_of(after[-1]) > interval) {
        return std::nullopt;
    }
    return after[-1];
}

std::string ReplayScan::message(PlayerId player) const {
    const std::scoped_lock lock{mutex_};
    const auto wanted = [&](const Mark& mark) {
        return player != 0 ? mark.player == player : concerns_everyone(mark.type);
    };
    const std::size_t stride = 1 + std::ranges::count_if(marks_, wanted) / max_marks_shown;
    auto marks = nlohmann::json::array();
    std::size_t seen = 0;
    for (const Mark& mark : marks_) {
        if (wanted(mark) && seen++ % stride == 0) {
            const std::string_view type = name_of(mark.type, source_.scene.declared());
            marks.push_back({{"tick", mark.tick}, {"type", type}});
        }
    }
    const recording::TickRange ticks = source_.recording.ticks();
    const nlohmann::json message{
        {"type", "survey"},
        {"firstTick", ticks.first},
        {"lastTick", ticks.end - 1},
        {"checkedTick", checked_tick_},
        {"finished", finished_},
        {"truncated", source_.recording.truncated()},
        {"problem", problem_},
        {"divergence", divergence_ ? describe(*divergence_) : nlohmann::json{}},
        {"marks", std::move(marks)}};
    return text_of(message);
}

}  // namespace footfall::viewer

#include "client/capi/local_game.hpp"

#include <algorithm>
#include <iterator>

#include "client/core/mailbox.hpp"
#include "proto/scene/table_codec.hpp"
#include "sim/state/game_fields.hpp"
#include "sim/tick/scene_change.hpp"

namespace footfall::capi {

LocalGame::LocalGame(const Scene& scene, World world)
    : simulator_{scene}, ahead_{std::move(world)}, output_filter_{scene.tick_rate} {}

Result<std::unique_ptr<LocalGame>> LocalGame::open(const Scene& scene, World world, Join own) {
    auto game = std::make_unique<LocalGame>(scene, std::move(world));
    if (const auto added = game->add_player(std::move(own)); !added) {
        return fail(added.error());
    }
    game->play_tick();
    game->show(game->ahead_, 0);
    return game;
}

Result<PlayerId> LocalGame::add_player(Join join) {
    const float yaw = join.yaw.value_or(0);
    join.id = next_id_;
    input_.joins.push_back(std::move(join));
    input_.commands.resize(seats_.size() + 1);
    if (const auto checked = check_input(input_, ahead_); !checked) {
        input_.joins.pop_back();
        return fail(checked.error());
    }
    seats_[next_id_].held = make_command(0, 0, yaw, 0);
    return next_id_++;
}

void LocalGame::set_input(PlayerId player, const Command& input) {
    Seat& seat = seats_.at(player);
    seat.held = input;
    seat.presses.add(input.pressed);
}

/// It has the limits of a connection, so that what works here works there.
Result<> LocalGame::send_message(const link::EncodedMessage& message) {
    if (input_.messages.size() >= client::max_unsent_messages) {
        return fail(std::to_string(client::max_unsent_messages) +
                    " messages are already waiting for the next tick");
    }
    return link::MessageReader{}
        .check(message, link::max_client_message_bytes)
        .and_then([&] { return codec::decode_table(message.fields); })
        .and_then([&](Table fields) {
            Message taken{own_id, std::string{message.name}, std::move(fields)};
            return (scene()->script ? check_message(taken, scene()->declared()) : Result<>{})
                .map([&] { input_.messages.push_back(std::move(taken)); });
        });
}

void LocalGame::remove_player(PlayerId player) {
    seats_.erase(player);
    if (std::erase_if(input_.joins, [&](const Join& join) { return join.id == player; }) == 0) {
        input_.leaves.insert(std::ranges::upper_bound(input_.leaves, player), player);
    }
}

void LocalGame::reload(const Scene& edited) {
    SceneChange change{*scene(), edited};
    change.apply(shown_);
    if (const std::vector<std::string> losses = change.apply(ahead_); !losses.empty()) {
        unlogged_.push_back({FOOTFALL_LOG_WARNING, describe_losses(losses)});
    }
    simulator_ = Simulator{edited};
    npcs_.forget();
    output_filter_ = OutputFilter{edited.tick_rate};
    ++generation_;
    // They have the numbers of the old scene's declarations and volumes.
    events_.clear();
    unreported_.clear();
    const double fraction = view_.tick - static_cast<double>(shown_.tick);
    show(fraction < 1 ? shown_ : ahead_, fraction < 1 ? static_cast<float>(fraction) : 0);
}

void LocalGame::play_tick() {
    input_.commands.clear();
    for (auto& [id, seat] : seats_) {
        input_.commands.push_back(seat.presses.put_in(seat.held));
    }
    ScriptOutput thoughts;
    npcs_.steer(simulator_, ahead_, input_, thoughts);
    report(thoughts);
    shown_ = ahead_;
    simulator_.step(ahead_, input_);
    for (const Event& event : ahead_.events) {
        unreported_.add({shown_.tick, event}, event_row(ahead_.game, scene()->declared(), event));
    }
    report(simulator_.script_output());
    input_.messages.clear();
    input_.joins.clear();
    input_.leaves.clear();
}

void LocalGame::report(const ScriptOutput& output) {
    for (OutputFilter::Line& line : output_filter_.lines_of(output, ahead_.tick)) {
        const FootfallLogLevel level = line.is_error ? FOOTFALL_LOG_ERROR : FOOTFALL_LOG_INFO;
        unlogged_.push_back({level, std::move(line.text)});
    }
}

Result<> LocalGame::update(double seconds, std::vector<LogLine>& log) {
    const double rate = scene()->tick_rate;
    // The tick that made the own player is not part of the caller's time.
    const double wanted = 1 + seconds * rate;
    const double latest = static_cast<double>(ahead_.tick) + max_catch_up_seconds * rate;
    skipped_ticks_ = std::max(skipped_ticks_, wanted - latest);
    const double now = wanted - skipped_ticks_;
    while (static_cast<double>(ahead_.tick) <= now) {
        play_tick();
    }
    const auto fraction = static_cast<float>(now - static_cast<double>(shown_.tick));
    show(shown_, fraction);
    events_.clear();
    events_.take(unreported_, [&](const snapshot::TimedEvent& timed) {
        return !sync_events_ || timed.tick < shown_.tick;
    });
    std::ranges::move(unlogged_, std::back_inserter(log));
    unlogged_.clear();
    return {};
}

void LocalGame::show(const World& from, float t) {
    view_between(from, ahead_, t, *scene(), view_);
    const Player* own = find_player(ahead_, own_id);
    view_.own = own != nullptr ? std::optional{*own} : std::nullopt;
}

FootfallStatus LocalGame::status() const {
    return {.phase = FOOTFALL_PHASE_PLAYING, .progress = 1, .own_id = own_id};
}

}  // namespace footfall::capi

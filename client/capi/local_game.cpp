#include "client/capi/local_game.hpp"

#include <algorithm>

namespace footfall::capi {

LocalGame::LocalGame(const Scene& scene, std::uint64_t seed)
    : simulator_{scene}, ahead_{make_world(scene, seed)} {}

Result<std::unique_ptr<LocalGame>> LocalGame::open(const Scene& scene, std::uint64_t seed,
                                                   std::optional<Vec3> start) {
    auto game = std::make_unique<LocalGame>(scene, seed);
    if (const auto added = game->add_player(start, std::nullopt); !added) {
        return fail(added.error());
    }
    game->play_tick();
    game->show(game->ahead_, 0);
    return game;
}

Result<PlayerId> LocalGame::add_player(std::optional<Vec3> position, std::optional<float> yaw) {
    input_.joins.push_back({next_id_, position, yaw});
    input_.commands.resize(seats_.size() + 1);
    if (const auto checked = check_input(input_, ahead_); !checked) {
        input_.joins.pop_back();
        return fail(checked.error());
    }
    seats_[next_id_].held = make_command(0, 0, yaw.value_or(0), 0);
    return next_id_++;
}

void LocalGame::set_input(PlayerId player, const Command& input) {
    Seat& seat = seats_.at(player);
    seat.held = input;
    seat.presses.add(input.pressed);
}

void LocalGame::remove_player(PlayerId player) {
    seats_.erase(player);
    if (std::erase_if(input_.joins, [&](const Join& join) { return join.id == player; }) == 0) {
        input_.leaves.insert(std::ranges::upper_bound(input_.leaves, player), player);
    }
}

void LocalGame::play_tick() {
    input_.commands.clear();
    for (auto& [id, seat] : seats_) {
        input_.commands.push_back(seat.presses.put_in(seat.held));
    }
    shown_ = ahead_;
    simulator_.step(ahead_, input_);
    for (const Event& event : ahead_.events) {
        unreported_.push_back({shown_.tick, event});
    }
    input_.joins.clear();
    input_.leaves.clear();
}

Result<> LocalGame::update(double seconds, std::vector<LogLine>& /*log*/) {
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
    const auto later = std::ranges::find_if(unreported_, [&](const snapshot::TimedEvent& timed) {
        return sync_events_ && timed.tick >= shown_.tick;
    });
    events_.assign(unreported_.begin(), later);
    unreported_.erase(unreported_.begin(), later);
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

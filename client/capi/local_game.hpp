#pragma once

#include <map>

#include "client/capi/game.hpp"
#include "proto/link/presses.hpp"
#include "sim/tick/simulator.hpp"

namespace footfall::capi {

/// After a stall, a local world plays at most this much of the missed time.
inline constexpr double max_catch_up_seconds = 1;

/// A world with no network. It runs a tick ahead of its view, which it interpolates.
class LocalGame final : public Game {
public:
    static constexpr PlayerId own_id = 1;

    /// The own player is in the view at once: at `start`, or else at a spawn point.
    static Result<std::unique_ptr<LocalGame>> open(const Scene& scene, std::uint64_t seed,
                                                   std::optional<Vec3> start);
    LocalGame(const Scene& scene, std::uint64_t seed);

    Result<PlayerId> add_player(std::optional<Vec3> position, std::optional<float> yaw);
    bool has_player(PlayerId player) const { return seats_.contains(player); }
    void set_input(PlayerId player, const Command& input);
    void remove_player(PlayerId player);
    /// From now on, holds an event back until the view shows the end of its tick.
    void sync_events() { sync_events_ = true; }

    void set_input(const Command& input) override { set_input(own_id, input); }
    Result<> update(double seconds, std::vector<LogLine>& log) override;
    const Scene* scene() const override { return &simulator_.scene(); }
    const client::View& view() const override { return view_; }
    std::span<const snapshot::TimedEvent> events() const override { return events_; }
    std::string_view name_of(PlayerId /*player*/) const override { return {}; }
    FootfallStatus status() const override;

private:
    struct Seat {
        Command held;
        link::Presses presses;
    };

    void play_tick();
    void show(const World& from, float t);

    Simulator simulator_;
    World shown_;
    World ahead_;
    TickInput input_;
    std::map<PlayerId, Seat> seats_;
    PlayerId next_id_ = own_id;
    double skipped_ticks_ = 0;
    bool sync_events_ = false;
    client::View view_;
    std::vector<snapshot::TimedEvent> events_;
    std::vector<snapshot::TimedEvent> unreported_;
};

}  // namespace footfall::capi

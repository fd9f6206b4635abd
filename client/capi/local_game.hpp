#pragma once

#include <map>

#include "client/capi/game.hpp"
#include "client/core/event_list.hpp"
#include "proto/link/presses.hpp"
#include "sim/bots/pilot.hpp"
#include "sim/script/output_filter.hpp"
#include "sim/tick/simulator.hpp"

namespace footfall::capi {

/// After a stall, a local world plays at most this much of the missed time.
inline constexpr double max_catch_up_seconds = 1;

/// A world with no network. It runs a tick ahead of its view, which it interpolates.
class LocalGame final : public Game {
public:
    static constexpr PlayerId own_id = 1;

    /// The own player is in the view at once. `own` gives its place, if any, and its params.
    static Result<std::unique_ptr<LocalGame>> open(const Scene& scene, World world, Join own);
    LocalGame(const Scene& scene, World world);

    /// It chooses the id.
    Result<PlayerId> add_player(Join join);
    bool has_player(PlayerId player) const { return seats_.contains(player); }
    void set_input(PlayerId player, const Command& input);
    void remove_player(PlayerId player);
    /// Goes on under an edited scene of the same tick rate.
    void reload(const Scene& edited);
    /// The library has no navigators, so its NPCs head straight for their goals. The viewer has.
    void guide_npcs(NavigatorFactory navigators) { npcs_ = NpcPilots{std::move(navigators)}; }
    /// From now on, holds an event back until the view shows the end of its tick.
    void sync_events() { sync_events_ = true; }

    void set_input(const Command& input) override { set_input(own_id, input); }
    Result<> send_message(const link::EncodedMessage& message) override;
    Result<> update(double seconds, std::vector<LogLine>& log) override;
    const Scene* scene() const override { return &simulator_.scene(); }
    std::uint32_t generation() const override { return generation_; }
    const client::View& view() const override { return view_; }
    std::span<const snapshot::TimedEvent> events() const override { return events_.events(); }
    ConstRow event_fields(const Event& event) const override { return events_.fields_of(event); }
    std::string_view name_of(PlayerId /*player*/) const override { return {}; }
    FootfallStatus status() const override;

private:
    struct Seat {
        Command held;
        link::Presses presses;
    };

    void play_tick();
    void show(const World& from, float t);
    void report(const ScriptOutput& output);

    Simulator simulator_;
    World shown_;
    World ahead_;
    TickInput input_;
    NpcPilots npcs_;
    std::map<PlayerId, Seat> seats_;
    PlayerId next_id_ = own_id;
    double skipped_ticks_ = 0;
    std::uint32_t generation_ = 0;
    bool sync_events_ = false;
    client::View view_;
    client::EventList events_;
    client::EventList unreported_;
    OutputFilter output_filter_;
    std::vector<LogLine> unlogged_;
};

}  // namespace footfall::capi

#pragma once

#include <array>
#include <optional>

#include "client/core/client.hpp"
#include "client/core/download.hpp"
#include "client/core/event_schedule.hpp"
#include "client/core/outbox.hpp"
#include "client/core/pacer.hpp"
#include "client/core/view_builder.hpp"

namespace footfall::client {

/// One datagram of a packed snapshot; the members are those of the schema.
struct SnapshotPart {
    std::uint64_t tick = 0;
    PlayerId player = 0;
    std::uint32_t next_command = 0;
    std::uint32_t timed_tick = 0;
    std::int16_t early = 0;
    std::uint32_t first_event = 0;
    transport::Bytes packed;
};

/// A client's part in a match once it has the scene: its clocks, its commands and its prediction.
/// Times are seconds on the client's clock.
class ClientMatch {
public:
    /// The options and the outbox must outlive it.
    ClientMatch(Scene scene, const SessionTerms& terms, const ClientOptions& options,
                Outbox& outbox);
    ClientMatch(const ClientMatch&) = delete;
    ClientMatch& operator=(const ClientMatch&) = delete;

    Reading receive(const SnapshotPart& part);

    /// Returns how many commands it made.
    std::size_t update(double now, double round_trip);

    // After a reload, the match of the old scene plays on until that of the new one can take over.

    /// From now on, no event waits for its frame: the new scene may not have its declaration.
    void retire() { retiring_ = true; }
    /// Call before any snapshot. The other match gets none from then on.
    void continue_messages(const ClientMatch& earlier) {
        replica_.inbox() = earlier.replica_.inbox();
    }
    bool can_take_over() const { return replica_.tick() != 0 && (!predicts() || knows_own()); }
    /// Goes on with the other's clocks, and predicts again the commands that it has sent.
    void take_over(ClientMatch& earlier);

    /// In place of `update` once the connection is over: gives all that is left of the events.
    void take_last_events();

    /// Whether there is anything to show yet.
    bool started() const { return lag_.started() && (!predicts() || predictor_); }
    const Scene& scene() const { return scene_; }
    const SessionTerms& terms() const { return terms_; }
    PlayerId player() const { return player_; }
    const Replica& replica() const { return replica_; }
    const EventList& events() const { return events_; }
    const View& view();
    void add_figures(ClientStats& stats) const;

private:
    /// The command clock's offset when a tick's command was made.
    struct Departure {
        std::uint32_t tick = 0;
        double offset = 0;
    };

    bool predicts() const { return options_.predict && player_ != 0; }
    bool knows_own() const {
        return replica_.own().value.id == player_ && replica_.has_own_fields();
    }
    double ticks_in(double seconds) const { return seconds * scene_.tick_rate; }
    World& world() { return predictor_ ? predictor_->world() : seen_; }
    double command_clock() const;
    double others_clock() const;
    /// The tick at which the own player is shown.
    double own_clock() const;

    void take_events();
    std::size_t advance(double now, double round_trip);
    void steer(const SnapshotPart& part);
    void measure_lag();
    void refresh_others();
    void refresh_game();
    void gather_truth();
    void reconcile();
    std::size_t make_commands(double round_trip);
    void make_command();
    void predict(const Command& command);

    Scene scene_;
    SessionTerms terms_;
    const ClientOptions& options_;
    Outbox& outbox_;
    Replica replica_;
    ViewBuilder view_builder_;
    EventList events_;
    Foresight foresight_;
    std::optional<EventSchedule> schedule_;  ///< With `sync_events`.
    PlayerId player_ = 0;
    double now_ = 0;
    std::uint64_t snapshots_ = 0;
    bool has_news_ = false;
    bool retiring_ = false;

    Pacer lead_;  ///< The tick whose command is due, less the client's clock.
    Pacer lag_;   ///< The client's clock, less the tick at which the others are shown.
    std::uint64_t tick_at_last_update_ = 0;  ///< The newest snapshot's,
    double age_at_last_update_ = 0;          ///< and the client's clock less that.
    std::array<Departure, 256> departures_{};
    std::uint64_t next_tick_ = 0;  ///< The first that has no command yet.
    bool commanding_ = false;
    link::StandIn stand_in_;

    World seen_;  ///< What a controller is shown while there is no prediction.
    std::optional<Predictor> predictor_;
    Truth truth_;
    std::uint64_t corrections_ = 0;
    Vec3 error_;  ///< What is still shown of the corrections.
    float yaw_error_ = 0;
};

}  // namespace footfall::client

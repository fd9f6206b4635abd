#pragma once

#include <span>
#include <vector>

#include "client/core/event_list.hpp"

namespace footfall::client {

/// Past this many events that wait for their frame, all are given at once.
inline constexpr std::size_t max_waiting_events = 65536;

/// Holds each event until the frame that shows it. The others' wait for the interpolation delay.
/// What the own player does is taken from the prediction, and the server's copy is then dropped.
class EventSchedule {
public:
    /// `interval` is the number of ticks from one snapshot to the next.
    EventSchedule(std::uint32_t tick_rate, std::uint32_t interval);

    /// `predicted` is the own player if it is predicted, and otherwise 0.
    void add_reported(const EventList& events, PlayerId predicted);

    /// Call for a tick when it is first predicted, and not when it is played again.
    void add_predicted(std::span<const Event> events, std::uint64_t tick, PlayerId own);

    /// Replaces `events` with those that a view of these ticks shows.
    void release(double own_tick, double others_tick, EventList& events);

private:
    struct Waiting {
        std::uint64_t due = 0;
        bool own = false;  ///< It is due by the own player's tick.
    };

    bool was_foreseen(const snapshot::TimedEvent& reported);

    std::uint32_t tick_rate_;
    std::uint32_t interval_;
    EventList held_;
    std::vector<Waiting> waiting_;                ///< As `held_`.
    std::vector<snapshot::TimedEvent> foreseen_;  ///< Of which the server has yet to send its copy.
};

}  // namespace footfall::client

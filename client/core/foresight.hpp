#pragma once

#include <vector>

#include "client/core/event_list.hpp"
#include "sim/tick/scene.hpp"

namespace footfall::client {

/// Gives a client each event of its own player's predicted hooks and moves once: as soon as it is
/// predicted, and neither when a rollback plays it again nor when the server reports it.
class Foresight {
public:
    /// The scene must outlive it.
    explicit Foresight(const Scene& scene);

    /// Call after each predicted tick, for the first time or again.
    void note_tick(const World& world, PlayerId own);
    /// Call when the prediction goes back.
    void note_rollback();
    /// Call for each part of a snapshot. The server has the commands before `received_until`.
    void note_snapshot(std::uint64_t tick, std::uint64_t received_until);

    /// Call for each of the server's events, in order. Returns whether it is one that the client
    /// has already been given.
    bool confirms(const snapshot::TimedEvent& timed, PlayerId own);

    /// Those that have been predicted, and not yet taken from here.
    EventList& fresh() { return fresh_; }

private:
    /// An event that has been given out, and that the server has yet to report.
    struct Awaited {
        EventType type = EventType::join;
        std::uint64_t tick = 0;
        bool undone = false;  ///< By a rollback, and not predicted again since.
        /// It was mispredicted if the server's events pass this tick without it.
        std::uint64_t deadline = UINT64_MAX;
    };

    /// Of the events of a type that `eligible` accepts, the one nearest to a tick.
    std::vector<Awaited>::iterator nearest(EventType type, std::uint64_t tick, auto eligible);

    const Scene& scene_;
    std::vector<Awaited> awaited_;
    std::uint64_t reported_until_ = 0;
    EventList fresh_;
};

}  // namespace footfall::client

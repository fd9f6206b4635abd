#pragma once

#include <array>
#include <span>
#include <vector>

#include "client/core/shown_solids.hpp"
#include "proto/snapshot/timed_event.hpp"

namespace footfall::client {

/// Derives `footfall` events from the pictures that a client shows, so they cost no traffic and
/// come in the frame in which the foot is seen to land.
class Footfalls {
public:
    /// Replaces the events with those between the last view and this one. `own` is the player that
    /// is shown at `View::tick`, if any.
    void observe(const View& view, PlayerId own, const Scene& scene);

    std::span<const snapshot::TimedEvent> events() const { return events_; }

private:
    /// How far each of a player's feet had got in its step: 0 if planted.
    struct Walker {
        PlayerId id = 0;
        std::array<float, 2> progress{};
    };

    std::vector<Walker> walkers_;  ///< In id order.
    std::vector<Walker> last_walkers_;
    std::vector<snapshot::TimedEvent> events_;
    double last_tick_ = 0;
    ShownSolids solids_;
};

}  // namespace footfall::client

#pragma once

#include <optional>

#include "nav/link.hpp"
#include "sim/tick/simulator.hpp"

namespace footfall::nav {

/// The fixed level and one class's tuning, with no script, platforms or props.
Scene trial_scene(const Scene& scene, std::uint8_t player_class);

/// Plays links in the simulation.
class LinkTrial {
public:
    explicit LinkTrial(const Scene& bare_scene) : simulator_{bare_scene} {}

    /// The link with its kind and its time, if a player gets over it from a standstill, and also
    /// at a run from a little to each side, as a bot arrives.
    std::optional<Link> prove(Link link);

private:
    bool play(Link& link, Vec2 offset, float speed);

    Simulator simulator_;
    World world_;
    TickInput input_;
};

}  // namespace footfall::nav

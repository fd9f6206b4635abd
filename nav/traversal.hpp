#pragma once

#include "nav/link.hpp"
#include "sim/bots/navigator.hpp"

namespace footfall::nav {

/// How near a link's start a player must be to take it.
inline constexpr float link_start_reach = 0.2F;

/// Steers a player over a link. The same code proves a link and later drives the bots over it.
class Traversal {
public:
    enum class Outcome : std::uint8_t { under_way, arrived, failed };

    Traversal(const Link& link, float most_seconds) : link_{link}, time_left_{most_seconds} {}

    /// Call once a tick, until the outcome is known.
    BotStep step(const Scene& scene, const Player& self);

    Outcome outcome() const { return outcome_; }
    const Link& link() const { return link_; }

private:
    Outcome judge(const Scene& scene, const Player& self);
    bool wants_jump(const Tuning& tuning, const Player& self);

    Link link_;
    float time_left_;
    float still_time_ = 0;
    Vec3 last_place_;
    Outcome outcome_ = Outcome::under_way;
    bool jumped_ = false;
    bool flew_ = false;
    bool holds_jump_ = false;
    float air_jumps_ = 0;
};

}  // namespace footfall::nav

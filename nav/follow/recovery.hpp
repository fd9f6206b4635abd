#pragma once

#include <utility>

#include "nav/follow/avoidance.hpp"

namespace footfall::nav {

/// Frees a bot that gets nowhere. In a jam it gives way. Otherwise it steps aside, then jumps, and
/// then asks for another route.
class Recovery {
public:
    struct Situation {
        const Scene& scene;
        const World& world;
        const Player& self;
        const Errand& errand;
        const Route& route;
        const Avoidance& avoidance;
        Vec2 course;  ///< The route's direction.
    };

    /// Call once a tick with the step that follows the route, and take the step that it gives.
    BotStep amend(BotStep step, const Situation& now, Random& random);

    /// True once, each time that nothing else has helped.
    bool wants_detour() { return std::exchange(wants_detour_, false); }

private:
    void watch_jam(const BotStep& step, const Situation& now, Random& random);
    void watch_progress(const BotStep& step, const Situation& now, Random& random);
    void step_aside(const Situation& now, std::initializer_list<float> turns, float seconds);

    float headway_ = 1;   ///< The share of its speed that it has lately made along the route.
    Vec3 watched_place_;  ///< Where it last got on.
    Vec3 stuck_place_;
    int times_stuck_ = 0;  ///< Near `stuck_place_`.
    float aside_yaw_ = 0;
    bool wants_detour_ = false;

    float slow_time_ = 0;  ///< These are all in seconds.
    float aside_time_ = 0;
    float wait_time_ = 0;
    float jump_time_ = 0;
};

}  // namespace footfall::nav

#pragma once

#include "nav/follow/avoidance.hpp"
#include "nav/follow/route.hpp"
#include "nav/traversal.hpp"

namespace footfall::nav {

/// Takes one bot along routes on one mesh. When it is stuck it steps aside, then jumps, and then
/// looks for another way.
class Follower {
public:
    explicit Follower(std::shared_ptr<Pathfinder> pathfinder) : route_{std::move(pathfinder)} {}

    /// As `Navigator::step`.
    std::optional<BotStep> step(const Scene& scene, const World& world, const Player& self,
                                const Errand& errand, Random& random);

private:
    std::optional<BotStep> cross_link(const Scene& scene, const Player& self);
    void keep_route(const Player& self, Vec3 destination);
    BotStep follow(const Scene& scene, const World& world, const Player& self,
                   const Errand& errand);
    void watch_progress(const Scene& scene, const Player& self, const BotStep& step,
                        Random& random);
    void shun(dtPolyRef polygon);

    Route route_;
    Avoidance avoidance_;
    std::optional<Traversal> traversal_;
    dtPolyRef link_polygon_ = 0;
    Vec3 planned_for_;
    bool is_past_end_ = false;  ///< Of the route.

    Vec3 watched_place_;  ///< Where it last got on.
    Vec3 stuck_place_;
    int times_stuck_ = 0;  ///< Near `stuck_place_`.
    float aside_yaw_ = 0;

    float plan_wait_ = 0;  ///< These are all in seconds.
    float look_wait_ = 0;
    float shun_time_ = 0;
    float slow_time_ = 0;
    float aside_time_ = 0;
    float jump_time_ = 0;
};

}  // namespace footfall::nav

#pragma once

#include "nav/follow/avoidance.hpp"
#include "nav/follow/recovery.hpp"
#include "nav/follow/route.hpp"
#include "nav/traversal.hpp"

namespace footfall::nav {

/// Takes one bot along routes on one mesh.
class Follower {
public:
    explicit Follower(std::shared_ptr<Pathfinder> pathfinder) : route_{std::move(pathfinder)} {}

    /// As `Navigator::step`.
    std::optional<BotStep> step(const Scene& scene, const World& world, const Player& self,
                                const Errand& errand, Random& random);

private:
    std::optional<BotStep> cross_link(const Scene& scene, const Player& self);
    void keep_route(const Player& self, Vec3 destination);
    BotStep follow(const Scene& scene, const World& world, const Player& self, const Errand& errand,
                   const Waypoint& next);
    void shun(dtPolyRef polygon);

    Route route_;
    Avoidance avoidance_;
    Recovery recovery_;
    std::optional<Traversal> traversal_;
    dtPolyRef link_polygon_ = 0;
    std::optional<Vec3> landing_;  ///< Of the link just crossed, where the next route starts.
    Vec3 planned_for_;
    bool is_past_end_ = false;  ///< Of the route.

    float plan_wait_ = 0;  ///< These are all in seconds.
    float look_wait_ = 0;
    float shun_time_ = 0;
};

}  // namespace footfall::nav

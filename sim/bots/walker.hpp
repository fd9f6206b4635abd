#pragma once

#include <optional>

#include "sim/bots/navigator.hpp"

namespace footfall {

/// Heads straight for a place. It follows a wall or the edge of a pit until the way is clear, and
/// jumps low obstacles and narrow gaps. It plans no route, so a dead end can keep it.
class Walker {
public:
    /// Call once a tick.
    BotStep step(const Scene& scene, const Avatar& self, const Errand& errand, Random& random);

private:
    void choose_course(const Scene& scene, const Avatar& self, Vec3 destination, Random& random);
    bool free_if_stuck(const Scene& scene, const Avatar& self, Random& random);

    float turn_ = 0;       ///< Of the course, from the straight way.
    float side_ = 0;       ///< 1 or -1 while it keeps to one side of an obstacle.
    float look_wait_ = 0;  ///< These four are in seconds.
    float side_time_ = 0;
    float slow_time_ = 0;
    float jump_time_ = 0;
};

}  // namespace footfall

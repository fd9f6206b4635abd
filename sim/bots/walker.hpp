#pragma once

#include <optional>

#include "sim/math/random.hpp"
#include "sim/tick/scene.hpp"

namespace footfall {

/// What a bot does with its legs in one tick.
struct BotStep {
    float yaw = 0;
    float pace = 0;  ///< How far the stick is pushed, from 0 to 1.
    bool holds_jump = false;
};

/// Heads straight for a place. It follows a wall or the edge of a pit until the way is clear, and
/// jumps low obstacles and narrow gaps. It plans no route, so a dead end can keep it.
class Walker {
public:
    /// Call once a tick.
    BotStep step(const Scene& scene, const Avatar& self, std::optional<Vec3> destination,
                 Random& random);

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

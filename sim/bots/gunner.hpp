#pragma once

#include "sim/math/random.hpp"
#include "sim/tick/scene.hpp"

namespace footfall {

/// What a bot does with its arms in one tick.
struct BotAim {
    float yaw = 0;
    float pitch = 0;
    bool is_near_enough = false;  ///< It need come no closer.
    bool must_face = false;       ///< A blow goes where the body faces, and only a step turns that.
    bool attacks = false;
};

/// Uses whatever is in a player's hand, or its fists, on a foe that is in sight and in range.
class Gunner {
public:
    /// How far the stick is pushed to turn the body.
    static constexpr float turning_pace = 0.5F;

    /// Call once a tick while there is a foe.
    BotAim aim(const Scene& scene, const Player& self, const Avatar& foe, Random& random);

private:
    float glance_wait_ = 0;  ///< In seconds.
    bool sees_ = false;
    float yaw_error_ = 0;
};

}  // namespace footfall

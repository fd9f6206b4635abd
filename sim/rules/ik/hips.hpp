#pragma once

#include "sim/rules/ik/feet.hpp"

namespace footfall {

/// The pelvis during one tick. It eases toward a goal at a limited speed, as low as the legs need.
/// All heights are above the capsule's bottom.
class Hips {
public:
    /// `unmoved` is the pelvis that would leave the hips where they were, and `expected_rise` how
    /// far the ground's grade alone lifts them.
    Hips(float unmoved, float expected_rise, float goal, float ground_speed, float dt,
         const IkTuning& ik)
        : speed_{std::max(least_speed, speed_for_each * ground_speed)},
          lowest_{unmoved - speed_ * dt},
          deepest_{goal - deepest_dip * ik.leg_length},
          pelvis_{unmoved + expected_rise} {
        ease(pelvis_, goal, std::min(1.0F, dt * ik.rate));
        pelvis_ = std::clamp(pelvis_, lowest_, unmoved + speed_ * dt);
    }

    /// Whether they can be this low now.
    bool can_sink_to(float pelvis) const { return pelvis >= std::max(lowest_, deepest_); }

    /// Lowers them, as far as they can go, so that they can be this low in so many seconds.
    void sink_to(float pelvis, float seconds = 0) {
        const float now = std::max(pelvis, deepest_) + 0.7F * speed_ * seconds;
        pelvis_ = std::max(lowest_, std::min(pelvis_, now));
    }

    float pelvis() const { return pelvis_; }

private:
    /// Up or down, in metres a second, and as a multiple of the ground speed.
    static constexpr float least_speed = 2.1F;
    static constexpr float speed_for_each = 1.05F;
    /// Below the goal, in leg lengths. A foot that needs more is lifted.
    static constexpr float deepest_dip = 1.0F / 3;

    float speed_;
    float lowest_;
    float deepest_;
    float pelvis_;
};

}  // namespace footfall

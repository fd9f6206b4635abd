#pragma once

#include "sim/rules/ik/feet.hpp"
#include "sim/rules/ik/foothold.hpp"

namespace footfall {

/// One leg of a player during one tick: its place in the world, and what can be done with it.
class Leg {
public:
    /// Carries the foothold along with its support.
    Leg(Player& player, float side, Vec2 facing, float duty, const TickContext& tick);

    float side() const { return side_; }
    Step& step() { return step_; }
    const Step& step() const { return step_; }
    /// In the world's axes.
    const Foothold& foothold() const { return foothold_; }
    Vec2 to_hip() const { return to_hip_; }
    /// Under the hip, level with the capsule's bottom.
    Vec3 stance() const { return player_.position + with_height(to_hip_, 0); }

    bool planted() const { return step_.progress == 0; }
    bool hangs() const { return step_.progress == passing; }
    /// Of the foothold, in the pose.
    float share() const { return foothold_share(step_.progress, duty_); }
    /// The foothold's yaw less the facing.
    float twist() const;
    /// The highest pelvis from which a leg of this length reaches the foothold, once the player has
    /// gone so much farther.
    float highest_pelvis(float length, Vec2 farther = {}) const;

    /// Starts a swing that should end in so many strides.
    void lift(float due);
    /// Makes for another foothold, without a jump in the target.
    void take(const Purchase& purchase, Vec2 aim);
    /// Gives up the foothold, likewise.
    void let_go();
    void advance_to(float progress);
    void plant();

    /// Sets the avatar's foot. With `clears`, a foot that is not planted stays out of the ground.
    void pose(bool clears);

private:
    const Player& player_;
    const TickContext& tick_;
    Foot& foot_;
    Step& step_;
    float side_;
    float duty_;
    Vec2 to_hip_;
    Foothold foothold_;
};

}  // namespace footfall

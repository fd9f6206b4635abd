#pragma once

// What the tick and a client both know about feet, so that a snapshot need carry only footholds.

#include "sim/state/avatar.hpp"
#include "sim/state/legs.hpp"
#include "sim/state/tuning.hpp"

namespace footfall {

/// The speed for which `ik.stride` and `ik.swing` are given.
inline constexpr float reference_speed = 2;

/// In metres a second. Slower feet do not follow the stride.
inline constexpr float least_striding_speed = 0.1F;

/// Multiples of the way to the player's right.
inline constexpr float left_side = -1;
inline constexpr float right_side = 1;

/// The progress at which a swing passes under the hip. A foot with no foothold hangs there.
inline constexpr float passing = 0.5F;

/// The progress with which a swing begins.
inline constexpr float just_lifted = 1e-6F;

/// Of a leg's length in metres, kept in reserve for a snapshot's rounding.
inline constexpr float leg_margin = 0.012F;

/// A foothold that is chosen in mid-stride is on a grid of so many lines a metre, in the axes of
/// its support. Nobody sees that, and it halves what the foothold costs in a snapshot.
inline constexpr float foothold_grid = 32;

/// Whether the feet are on the ground to take steps.
constexpr bool steps_with_feet(const Avatar& avatar) {
    return avatar.grounded && avatar.state != State::slide && avatar.state != State::roll &&
           avatar.state != State::dead;
}

inline void ease(float& value, float goal, float share) {
    value = std::fabs(goal - value) < 1e-5F ? goal : value + (goal - value) * share;
}

/// How far the stride's phase advances for each metre walked at this speed, on level ground.
float strides_per_metre(float ground_speed, const Tuning& tuning);

/// How many times as many steps a metre takes on a grade. Stairs are taken two at a time.
constexpr float quickening(float grade) {
    return std::min(1 + 1.4F * square(grade), 1.6F);
}

/// The rhythm of a steady gait on level ground.
struct Cadence {
    float strides_per_metre = 0;
    float duty = 0;  ///< The share of a stride for which each foot is planted.
};

Cadence cadence_at(float ground_speed, const Tuning& tuning);

/// The share of a stride since a foot should have landed, from 0 up to 1.
constexpr float phase_of(float stride, float side) {
    const float phase = stride - (side == left_side ? 0.25F : 0.75F);
    return phase < 0 ? phase + 1 : phase;
}

/// `ik.leg_length` less `margin`, but at least what standing needs.
float leg_length(const IkTuning& ik, float margin);

/// The highest `pelvis` at which a leg of this length reaches an ankle, both from its own hip and
/// from between the hips. `ankle` is relative to the player's position, and `to_hip` leads to the
/// side. Far below any pelvis if none does.
float highest_pelvis(Vec3 ankle, Vec2 to_hip, float leg, const IkTuning& ik);

/// The foothold's share in a foot's pose: 1 at both ends of a swing, and 0 as it passes the hip.
/// It is smaller in a run, whose swing would otherwise reach out beyond its landing.
inline float foothold_share(float progress, float duty) {
    const float share = std::fabs(2 * progress - 1);
    return share * duty / (duty + 0.8F * std::max(0.0F, 1 - 2 * duty) * (1 - share));
}

/// A foot's target, rotation, `swing` and `planted` at a step's progress. The foothold is in the
/// world's axes. `stance` is the place under the hip, level with the capsule's bottom.
Foot posed_foot(const Foothold& foothold, float progress, float duty, Vec3 stance, float yaw,
                const Tuning& tuning);

/// How far above a swinging sole to look for a surface that it has gone into.
constexpr float burial_depth(const Tuning& tuning) {
    return 1.5F * tuning.capsule.step_height + tuning.ik.stance;
}

/// Sets both feet's `offset` from their targets and the pelvis.
void measure_offsets(Avatar& avatar, const IkTuning& ik);

}  // namespace footfall

#include "sim/rules/ik/feet.hpp"

#include "sim/math/angle.hpp"

namespace footfall {
namespace {

constexpr float walking_duty = 0.45F;
constexpr float least_duty = 0.2F;
/// The most that the body travels over one planted foot, in leg lengths.
constexpr float longest_stance = 0.9F;
/// In seconds. A slow walk stays longer on both feet, and does not swing in slow motion.
constexpr float longest_swing = 0.5F;
/// A foothold whose pitch and roll add up to fewer degrees may be a tread.
constexpr float tread_tilt = 3;

}  // namespace

float strides_per_metre(float ground_speed, const Tuning& tuning) {
    return 1 / (tuning.ik.stride * std::sqrt(std::max(ground_speed / reference_speed, 0.25F)));
}

Cadence cadence_at(float ground_speed, const Tuning& tuning) {
    const float per_metre = strides_per_metre(ground_speed, tuning);
    const float wanted = std::max(walking_duty, 1 - longest_swing * ground_speed * per_metre);
    const float most = longest_stance * tuning.ik.leg_length * per_metre;
    return {per_metre, std::clamp(std::min(wanted, most), least_duty, 0.9F)};
}

float leg_length(const IkTuning& ik, float margin) {
    const float standing = std::sqrt(square(ik.hip_height - ik.ankle) + square(ik.stance));
    return std::max(ik.leg_length - margin, standing + 0.02F - margin);
}

float highest_pelvis(Vec3 ankle, Vec2 to_hip, float leg, const IkTuning& ik) {
    const Vec2 aside = horizontal(ankle);
    const float rest =
        square(leg) - std::max(length_squared(aside), length_squared(aside - to_hip));
    return rest > 0 ? ankle.y + std::sqrt(rest) - ik.hip_height : -1e6F;
}

Foot posed_foot(const Foothold& foothold, float progress, float duty, Vec3 stance, float yaw,
                const Tuning& tuning) {
    Foot foot{.swing = progress == passing ? 0 : progress, .planted = progress == 0};
    // The stance moves with the body, so the foot is slowest at both ends of its swing.
    const float share = foothold_share(progress, duty);
    foot.pitch = foothold.pitch * share + 0.0F;
    foot.roll = foothold.roll * share + 0.0F;
    foot.turn = wrapped(foothold.yaw - yaw) * share + 0.0F;
    Vec3 sole = foothold.place;
    if (!foot.planted) {
        const Vec3 way = foothold.place - stance;
        sole = stance + shortened(way * share, tuning.ik.leg_length);
        // A straight way between two treads would cut through their noses.
        if (std::fabs(foothold.pitch) + std::fabs(foothold.roll) < tread_tilt) {
            const float step = std::min(std::fabs(way.y), tuning.capsule.step_height);
            sole.y += 2 * step * share * (1 - share);
        }
    }
    foot.target = sole + upward(tuning.ik.ankle);
    return foot;
}

void measure_offsets(Avatar& avatar, const IkTuning& ik) {
    for (Foot* foot : {&avatar.ik.left, &avatar.ik.right}) {
        const float offset = foot->target.y - ik.ankle - avatar.position.y - avatar.ik.pelvis;
        foot->offset = std::fabs(offset) < 1e-5F ? 0 : offset;
    }
}

}  // namespace footfall

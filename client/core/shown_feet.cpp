#include "client/core/shown_feet.hpp"

#include "sim/math/angle.hpp"
#include "sim/rules/ik/feet.hpp"
#include "sim/rules/moves/state_rules.hpp"

namespace footfall::client {
namespace {

/// About the share of a stride that a swing takes.
constexpr float swing_strides = 0.6F;
/// Of a foot that has only just lifted, or is about to land.
constexpr float least_swing = 0.001F;
/// How far rounding can put a sole above or below the steepest ground.
constexpr float sole_tolerance = 0.008F;

Foothold in_world(const snapshot::SeenStep& step, std::span<const PlatformPose> platforms) {
    Foothold foothold = step.foothold;
    if (step.platform != 0 && step.platform <= platforms.size()) {
        const PlatformPose& pose = platforms[step.platform - 1];
        foothold.place = pose.position + turned(foothold.place, sin_cos(pose.yaw));
        foothold.yaw += pose.yaw;
    }
    return foothold;
}

/// Rounding can take a planted foot across the edge of its tread. The true foothold is within half
/// a unit, so a corner of that square is on the tread again.
Foothold on_its_tread(const snapshot::SeenStep& step, const Decks& decks, ShownGround& ground,
                      const Tuning& tuning) {
    constexpr float half = 0.5F / snapshot::foothold_units;
    for (const Vec3 shift : {Vec3{}, Vec3{half, 0, half}, Vec3{-half, 0, -half},
                             Vec3{half, 0, -half}, Vec3{-half, 0, half}}) {
        snapshot::SeenStep shifted = step;
        shifted.foothold.place += shift;
        const Foothold foothold = in_world(shifted, decks.poses);
        const std::optional<float> rise =
            ground.rise_at(foothold.place, decks, sole_tolerance, burial_depth(tuning));
        if (rise && *rise < sole_tolerance) {
            return foothold;
        }
    }
    return in_world(step, decks.poses);
}

/// A swing was drawn without the level at hand, and may cut through a stair or a kerb.
void keep_out_of_ground(Foot& foot, const Decks& decks, ShownGround& ground, const Tuning& tuning) {
    const Vec3 sole = foot.target - upward(tuning.ik.ankle);
    const float buried = ground.rise_at(sole, decks, 0, burial_depth(tuning)).value_or(0);
    foot.target.y += buried > 0.001F ? buried : 0;
}

/// The body may be shown away from where it was, as when snapshots stop.
void keep_in_reach(Foot& foot, const Avatar& avatar, Vec2 to_hip, const IkTuning& ik) {
    const float leg = leg_length(ik, 0);
    if (!foot.planted ||
        avatar.ik.pelvis <= highest_pelvis(foot.target - avatar.position, to_hip, leg, ik)) {
        return;
    }
    const Vec3 hip = avatar.position + with_height(to_hip, avatar.ik.pelvis + ik.hip_height);
    foot.target = hip + shortened(foot.target - hip, leg);
    foot.planted = false;
    foot.swing = least_swing;
}

}  // namespace

Foot blend(const Foot& from, const Foot& to, float t, float strides) {
    // A foot on a body that moves is not where it was, so it cannot wait there.
    if (const float made = strides / swing_strides; made > 0 && from.planted != to.planted) {
        if (from.planted && from.support == 0 && to.swing > 0) {
            t = std::max(0.0F, 1 - (1 - t) / std::min(1.0F, to.swing / made));
        } else if (to.planted && to.support == 0 && from.swing > 0) {
            t = std::min(1.0F, t / std::min(1.0F, (1 - from.swing) / made));
        }
    }
    if (t <= 0 || t >= 1) {
        return t <= 0 ? from : to;
    }
    const auto mix = [t](float first, float last) { return first + (last - first) * t; };
    Foot foot{.target = lerp(from.target, to.target, t),
              .offset = mix(from.offset, to.offset),
              .pitch = mix(from.pitch, to.pitch),
              .roll = mix(from.roll, to.roll),
              .turn = wrapped(from.turn + wrapped(to.turn - from.turn) * t),
              .planted = from.planted && to.planted,
              .support = from.support};
    if (from.swing > 0 || to.swing > 0) {
        // A foot that is neither planted nor swinging hangs where a swing passes the hip.
        const float first = from.planted || from.swing > 0 ? from.swing : passing;
        const float last = to.planted ? 1 : to.swing > 0 ? to.swing : passing;
        const float swing = mix(first, last < first - passing ? last + 1 : last);
        foot.swing = std::clamp(swing > 1 ? swing - 1 : swing, least_swing, 1 - least_swing);
    }
    return foot;
}

void show_feet(Avatar& avatar, const snapshot::PlayerRow& from, const snapshot::PlayerRow& to,
               float t, std::span<const PlatformPose> platforms, ShownGround& ground) {
    const Scene& scene = ground.scene();
    const auto first = snapshot::steps_of(from, scene.tuning);
    if (!first) {
        return;
    }
    const auto last = snapshot::steps_of(to, scene.tuning).value_or(*first);
    Avatar before;
    Avatar after;
    snapshot::restore_body(from, before);
    snapshot::restore_body(to, after);
    const float strides = wrapped((after.stride - before.stride) * 360) / 360;

    const Tuning& tuning = scene.tuning_of(avatar);
    const float duty = cadence_at(avatar.ground_speed, tuning).duty;
    const Vec2 to_the_right_hip = to_the_right(heading(avatar.yaw)) * tuning.ik.stance;
    for (std::size_t i = 0; i < last.size(); ++i) {
        const Vec2 to_hip = i == 0 ? -to_the_right_hip : to_the_right_hip;
        const auto decks_of = [&](const snapshot::SeenStep& step) {
            return Decks{{snapshot::platform_of(from), step.platform}, platforms};
        };
        const auto pose = [&](const snapshot::SeenStep& step, float progress) {
            const Foothold foothold = progress == 0 && !clings(avatar)
                                          ? on_its_tread(step, decks_of(step), ground, tuning)
                                          : in_world(step, platforms);
            return posed_foot(foothold, progress, duty, avatar.position + with_height(to_hip, 0),
                              avatar.yaw, tuning);
        };
        const Foot start = pose((*first)[i], (*first)[i].progress);
        const Foot end = pose(last[i], last[i].progress);
        Foot& foot = i == 0 ? avatar.ik.left : avatar.ik.right;
        foot = blend(start, end, t, strides);
        if (foot.planted && start.planted && end.planted && t > 0 && t < 1 &&
            length(end.target - start.target) > tuning.ik.leg_length / 8) {
            // A whole step lies between the two, and its snapshots were lost.
            foot = pose(t < passing ? (*first)[i] : last[i], t);
        }
        foot.support = (foot.planted && !start.planted ? last : *first)[i].platform;
        keep_in_reach(foot, avatar, to_hip, tuning.ik);
        if (!foot.planted && ((foot.swing > 0 && !clings(avatar)) || steps_with_feet(avatar) ||
                              steps_with_feet(after))) {
            keep_out_of_ground(foot, decks_of(last[i]), ground, tuning);
        }
    }
    measure_offsets(avatar, tuning.ik);
}

}  // namespace footfall::client

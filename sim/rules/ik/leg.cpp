#include "sim/rules/ik/leg.hpp"

#include "sim/math/angle.hpp"

namespace footfall {

Leg::Leg(Player& player, float side, Vec2 facing, float duty, const TickContext& tick)
    : player_{player},
      tick_{tick},
      foot_{side == left_side ? player.ik.left : player.ik.right},
      step_{side == left_side ? player.legs.left : player.legs.right},
      side_{side},
      duty_{duty},
      to_hip_{to_the_right(facing) * (side * tick.tuning.ik.stance)},
      foothold_{step_.foothold} {
    // A new player has no step, nor has one that was saved under other rules.
    if (foot_.target == Vec3{} || (planted() && !foot_.planted) || step_.progress < 0 ||
        step_.progress >= 1) {
        step_ = {.progress = passing};
        foot_.support = 0;
    }
    if (foot_.support == 0) {
        return;
    }
    const Solids& solids = tick.mover.vicinity().solids();
    if (const Body* body = solids.find(foot_.support);
        body != nullptr && !solids.is_platform(foot_.support) && body->moved()) {
        step_.foothold.place += travel(step_.foothold.place, body->last_pose(), body->pose());
        const Vec3 toes = with_height(heading(step_.foothold.yaw), 0);
        step_.foothold.yaw = yaw_of(horizontal(
            rotated(rotated(toes, inverse(body->last_pose().rotation)), body->pose().rotation)));
    }
    foothold_ = in_world(step_.foothold, foot_.support, solids);
}

float Leg::twist() const {
    return wrapped(foothold_.yaw - player_.yaw);
}

float Leg::highest_pelvis(float length, Vec2 farther) const {
    const IkTuning& ik = tick_.tuning.ik;
    const Vec3 ankle = foothold_.place - player_.position + with_height(-farther, ik.ankle);
    return footfall::highest_pelvis(ankle, to_hip_, length, ik);
}

void Leg::lift(float due) {
    step_.progress = just_lifted;
    step_.due = due;
}

void Leg::take(const Purchase& purchase, Vec2 aim) {
    step_.slack += (foothold_.place - purchase.foothold.place) * share();
    // With no nudge, a foothold that falls short is chosen again in the next tick.
    step_.nudge = purchase.as_aimed ? horizontal(purchase.foothold.place) - aim : Vec2{};
    foothold_ = purchase.foothold;
    foot_.support = purchase.support;
    step_.foothold = on_support(foothold_, purchase.support, tick_.mover.vicinity().solids());
}

void Leg::let_go() {
    step_.slack += (foothold_.place - stance()) * share();
    step_.progress = passing;
}

void Leg::advance_to(float progress) {
    step_.slack = step_.slack * std::min(1.0F, (1 - progress) / (1 - step_.progress));
    step_.progress = progress;
}

void Leg::plant() {
    step_ = {.foothold = step_.foothold};
}

void Leg::pose(bool clears) {
    const Tuning& tuning = tick_.tuning;
    const BodyId support = foot_.support;
    foot_ = posed_foot(foothold_, step_.progress, duty_, stance(), player_.yaw, tuning);
    foot_.support = support;
    if (planted()) {
        return;
    }
    if (hangs()) {
        step_.slack = length_squared(step_.slack) > 1e-8F
                          ? step_.slack * (1 - std::min(1.0F, tick_.dt * tuning.ik.rate))
                          : Vec3{};
    }
    foot_.target += shortened(step_.slack, tuning.ik.leg_length);
    if (clears) {
        const float depth = burial_depth(tuning);
        const Vec3 top = foot_.target + upward(depth - tuning.ik.ankle);
        Vicinity& vicinity = tick_.mover.vicinity();
        if (const std::optional<Floor> floor = vicinity.floor_below(top, depth)) {
            foot_.target.y = floor->height + tuning.ik.ankle;
        }
    }
}

}  // namespace footfall

#include "sim/rules/ik/held_feet.hpp"

#include "sim/math/angle.hpp"
#include "sim/rules/ik/feet.hpp"
#include "sim/rules/ik/foothold.hpp"

namespace footfall {
namespace {

/// The pelvis of a climber, in leg lengths.
constexpr float climbing_sag = -0.1F;

void hold_foot(Player& player, float side, const FootPlace& place, const TickContext& tick) {
    const IkTuning& ik = tick.tuning.ik;
    Foot& foot = side == left_side ? player.ik.left : player.ik.right;
    const Vec2 to_hip = to_the_right(heading(player.yaw)) * (side * ik.stance);
    const float highest =
        highest_pelvis(place.ankle - player.position, to_hip, leg_length(ik, leg_margin), ik);
    const bool planted = place.planted && highest >= -ik.reach;
    player.ik.pelvis = planted ? std::min(player.ik.pelvis, highest) : player.ik.pelvis;
    const bool stays = planted && foot.planted && foot.support == player.support;
    foot = {.target = place.ankle, .planted = planted, .support = player.support};
    if (!tick.tuning.rules.has(Correction::planted_feet)) {
        return;
    }

    Step& step = side == left_side ? player.legs.left : player.legs.right;
    const Solids& solids = tick.mover.vicinity().solids();
    const Foothold held{place.ankle - upward(ik.ankle), player.yaw};
    const Foothold last = in_world(step.foothold, foot.support, solids);
    // A planted foot keeps its foothold to the bit, while the body turns above it.
    if (stays && length(last.place - held.place) < 0.001F + slop_at(held.place)) {
        foot.turn = wrapped(last.yaw - player.yaw);
    } else {
        step = {on_support(held, foot.support, solids), planted ? 0 : just_lifted};
    }
}

}  // namespace

void hold_feet(Player& player, const std::array<FootPlace, 2>& places, const TickContext& tick) {
    const IkTuning& ik = tick.tuning.ik;
    ease(player.ik.pelvis, climbing_sag * ik.leg_length, std::min(1.0F, tick.dt * ik.rate));
    hold_foot(player, left_side, places[0], tick);
    hold_foot(player, right_side, places[1], tick);
    player.legs.stepping = false;
    player.legs.grade = 0;
    measure_offsets(player, ik);
}

}  // namespace footfall

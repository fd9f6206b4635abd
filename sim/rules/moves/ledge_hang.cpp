#include "sim/math/angle.hpp"
#include "sim/rules/moves/grip.hpp"

namespace footfall {
namespace {

/// Hangs by both hands, `ledge.reach` below an edge, and shimmies along it.
struct LedgeHang {
    /// Of the body, from where it caught the edge to where it hangs.
    static constexpr float settling_speed = 4;
};

/// Nobody hangs from what a jump would get it onto.
bool is_low(const Rim& edge, const Player& player, const TickContext& tick) {
    const float depth = tick.tuning.jump.height - (edge.point.y - player.position.y);
    return depth > 0 && tick.mover.vicinity().floor_below(player.position, depth);
}

bool starts(const LedgeHang& /*hang*/, const Player& player, const TickContext& tick) {
    if (tick.tuning.ledge.enabled == 0 || !reaches_out(player, tick)) {
        return false;
    }
    // Falling is relative to the edge, which may be a lift's.
    const Solids& solids = tick.mover.vicinity().solids();
    const float rise = (player.rise_speed + player.carried_rise) * tick.dt;
    if (rise > 0 && solids.bodies().empty()) {
        return false;
    }
    const std::optional<Rim> edge = edge_in_reach(player, tick);
    const auto falls_past = [&](const Rim& rim) {
        return rim.body != 0 && rim.body == player.deck
                   ? player.rise_speed <= 0
                   : rise <= solids.coming_travel(rim.body, rim.point).y;
    };
    return edge && falls_past(*edge) && !is_low(*edge, player, tick);
}

void enter(LedgeHang& /*hang*/, Player& player, const TickContext& tick) {
    const std::optional<Rim> edge = edge_in_reach(player, tick);
    if (!edge) {
        return;
    }
    // What is left of this tick's fall, as far as the arms allow.
    const float slack = player.position.y + tick.tuning.ledge.reach - edge->point.y;
    if (slack > tick.tuning.ledge.reach / 2) {
        const float fall = std::min(slack, -player.rise_speed * tick.dt);
        player.position = after_climbing(player, upward(-fall), tick).capsule.bottom;
    }
    take_hold(player, edge->body);
    player.yaw = wrapped(yaw_of(edge->inward));
}

/// The way to where the player should hang. It leaves small gaps, or the body would never be still.
Vec3 settling_way(const Player& player, const Grip& grip, const TickContext& tick) {
    const auto part = [most = LedgeHang::settling_speed * tick.dt](float gap) {
        return std::fabs(gap) < 0.002F ? 0 : std::clamp(gap, -most, most);
    };
    const Vec3 to_edge = grip.middle - player.position;
    const float ahead = dot(horizontal(to_edge), grip.facing);
    return with_height(grip.facing * part(ahead - tick.tuning.capsule.radius - cling_gap),
                       part(to_edge.y - tick.tuning.ledge.reach));
}

/// Sideways, for as long as the leading hand finds the edge.
Vec3 shimmying_way(const Player& player, const Grip& grip, const TickContext& tick) {
    const Vec3 right = with_height(to_the_right(grip.facing), 0);
    const float push = dot(tick.intent.move, horizontal(right));
    // One who only pushes a little askew at the wall means to stay.
    if (std::fabs(push) <= 0.35F * length(tick.intent.move)) {
        return {};
    }
    const Vec3 way = right * (push * tick.tuning.ledge.shimmy_speed * tick.dt);
    const Vec3 lead = right * std::copysign(hand_spread(tick.tuning), push);
    return held_edge(player, player.position + way + lead, tick) ? way : Vec3{};
}

bool pulls_back(const Player& player, const TickContext& tick) {
    return dot(normalized(tick.intent.move), heading(player.yaw)) < -0.5F;
}

Transition update(const LedgeHang& /*hang*/, Player& player, const TickContext& tick) {
    const std::optional<Grip> grip = grip_of(player, tick);
    if (!grip || asks_to_drop(player, tick) || pulls_back(player, tick)) {
        return State::fall;
    }
    player.support = grip->body;
    const float old_yaw = player.yaw;
    if (const float yaw = yaw_of(grip->facing); std::fabs(wrapped(yaw - player.yaw)) > 0.1F) {
        player.yaw = wrapped(yaw);
    }
    // The body sinks no farther where it would stand, or slide down a slope and lose the edge.
    const Vec3 way = settling_way(player, *grip, tick) + shimmying_way(player, *grip, tick);
    for (const float rise : {way.y, 0.0F}) {
        const Stance stance = after_climbing(player, with_height(horizontal(way), rise), tick);
        if ((rise == 0 || !stance.footing) && held_edge(player, stance.capsule.bottom, tick)) {
            player.position = stance.capsule.bottom;
            return stay();
        }
    }
    // At a corner, even the turn can take the edge out of reach.
    player.yaw = old_yaw;
    return stay();
}

Limbs limbs(const LedgeHang& /*hang*/, const Player& player, const TickContext& tick) {
    const std::optional<Grip> grip = grip_of(player, tick);
    return grip ? Limbs{{grip->left, 1}, {grip->right, 1}} : Limbs{};
}

}  // namespace

extern const StateRules ledge_hang_rules = rules_for<LedgeHang>(
    {.parent = Parent::cling, .attacks = false, .faces_target = false, .priority = 14});

}  // namespace footfall

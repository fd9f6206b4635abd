#include "sim/math/angle.hpp"
#include "sim/rules/moves/grip.hpp"
#include "sim/rules/moves/steering.hpp"

namespace footfall {
namespace {

/// From a hang, up past the edge and then in over it. The edge is kept relative to the feet and
/// the facing, both of which a platform carries.
struct Mantle {
    float edge_ahead = 0;
    float edge_up = 0;
    float edge_slope = 0;  ///< Its rise toward the right.
    float inset = 0;       ///< How far beyond the edge the player will stand.

    /// What is left of the way: the feet clear the edge, even where it slopes.
    float rise(const Tuning& tuning) const {
        return edge_up + cling_gap + tuning.capsule.radius * (length(Vec2{1, edge_slope}) - 1);
    }
    float advance() const { return edge_ahead + inset; }
};

struct Plan {
    Mantle mantle;
    float height = 0;  ///< Of the capsule.
};

/// Tries the whole way with the mover, which is also what moves the capsule along it.
bool fits(const Plan& plan, const Player& player, const TickContext& tick) {
    const float radius = tick.tuning.capsule.radius;
    const Capsule start{player.position, radius, plan.height};
    const Vec3 rise = upward(plan.mantle.rise(tick.tuning));
    const Vec3 advance = with_height(heading(player.yaw) * plan.mantle.advance(), 0);
    Stance stance{start};
    tick.mover.move(stance, rise);
    tick.mover.move(stance, advance);
    const Vec3 miss = stance.capsule.bottom - (start.bottom + rise + advance);
    tick.mover.settle(stance, radius);
    return stance.footing && length(horizontal(miss)) < cling_gap && miss.y > -cling_gap &&
           stance.footing->floor_height > start.bottom.y + plan.mantle.edge_up - radius &&
           tick.crowd.has_room(tick.index, start, stance.capsule);
}

/// Standing if that fits, and as far in as the top allows.
std::optional<Plan> plan_for(const Player& player, const TickContext& tick) {
    const std::optional<Grip> grip = grip_of(player, tick);
    if (!grip) {
        return std::nullopt;
    }
    const Vec3 to_edge = lerp(grip->left, grip->right, 0.5F) - player.position;
    const Vec3 across = grip->right - grip->left;
    const float slope = across.y / std::max(length(horizontal(across)), cling_gap);
    const float radius = tick.tuning.capsule.radius;
    const float crouched = std::min(std::max(tick.tuning.crouch.height, 2 * radius), player.height);
    for (const float height : {player.height, crouched}) {
        for (const float inset : {radius, radius / 2, cling_gap}) {
            const Plan plan{
                {dot(horizontal(to_edge), heading(player.yaw)), to_edge.y, slope, inset}, height};
            if (fits(plan, player, tick)) {
                return plan;
            }
        }
    }
    return std::nullopt;
}

bool starts(const Mantle& /*mantle*/, const Player& player, const TickContext& tick) {
    return player.state == State::ledge_hang && pressed(player, Button::jump) &&
           plan_for(player, tick);
}

void enter(Mantle& mantle, Player& player, const TickContext& tick) {
    take_press(player, Button::jump);
    if (const std::optional<Plan> plan = plan_for(player, tick)) {
        mantle = plan->mantle;
        player.height = plan->height;
    }
}

/// The share of the remaining way that falls to this tick, in a movement that eases in and out
/// between two shares of the mantle's time. What was held up in one tick is made good in the next.
float share_due(float from, float until, const Player& player, const TickContext& tick) {
    const auto left_after = [&](std::uint32_t ticks) {
        const float time = tick.seconds(ticks) / tick.seconds(tick.tuning.ledge.mantle_time.ticks);
        const float t = std::clamp((time - from) / (until - from), 0.0F, 1.0F);
        return 1 - t * t * (3 - 2 * t);
    };
    const float before = left_after(player.state_ticks);
    return before > 0 ? 1 - left_after(player.state_ticks + 1) / before : 0;
}

bool is_last_tick(const Player& player, const Tuning& tuning) {
    return player.state_ticks + 1 >= tuning.ledge.mantle_time.ticks;
}

Transition update(Mantle& mantle, Player& player, const TickContext& tick) {
    const Vec2 facing = heading(player.yaw);
    const float rise = std::max(0.0F, mantle.rise(tick.tuning)) * share_due(0, 0.7F, player, tick);
    const float advance = mantle.advance() * share_due(0.55F, 1, player, tick);
    const Vec3 start = player.position;
    player.position =
        after_climbing(player, with_height(facing * advance, rise), tick).capsule.bottom;
    mantle.edge_up -= player.position.y - start.y;
    mantle.edge_ahead -= dot(horizontal(player.position - start), facing);
    if (is_last_tick(player, tick.tuning)) {
        step_off(player, tick);
    }
    return stay();
}

/// One that something has kept from the top falls.
Transition review(const Mantle& /*mantle*/, const Player& player, const TickContext& tick) {
    return is_last_tick(player, tick.tuning) ? State::fall : stay();
}

float height(const Mantle& /*mantle*/, const Player& player, const Tuning& /*tuning*/) {
    return player.height;
}

Limbs limbs(const Mantle& mantle, const Player& player, const TickContext& tick) {
    const Vec2 facing = heading(player.yaw);
    const Vec3 edge = player.position + with_height(facing * mantle.edge_ahead, mantle.edge_up);
    const Vec3 aside =
        with_height(to_the_right(facing), mantle.edge_slope) * hand_spread(tick.tuning);
    const float weight = grip_weight(mantle.edge_up, tick.tuning);
    return {{edge - aside, weight}, {edge + aside, weight}};
}

}  // namespace

extern const StateRules mantle_rules = rules_for<Mantle>(
    {.parent = Parent::cling, .attacks = false, .faces_target = false, .priority = 45});

}  // namespace footfall

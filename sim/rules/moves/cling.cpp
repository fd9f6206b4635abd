#include "sim/rules/moves/cling.hpp"

namespace footfall {

bool reaches_out(const Player& player, const TickContext& tick) {
    return rules_of(player.state, tick.tuning).parent == Parent::air && player.grip_wait == 0 &&
           tick.intent.moves() && !asks_to_drop(player, tick);
}

bool asks_to_drop(const Player& player, const TickContext& tick) {
    return pressed(player, Button::crouch) || tick.intent.holds(Button::crouch);
}

void take_hold(Player& player, BodyId body) {
    player.grounded = false;
    player.ground_normal = {};
    player.support = body;
    player.ground_velocity = {};
    player.rise_speed = 0;
    player.carried = {};
    player.carried_rise = 0;
    player.deck = 0;
    player.tuck = 0;
    player.last_wall = {};
    player.air_ticks = 0;
    player.air_jumps = 0;
}

void let_go(Player& player, const TickContext& tick) {
    // A kick has already taken off, and a blow may have tossed the player.
    if (player.support != 0) {
        const float own_rise = player.rise_speed;
        leave_ground(player, std::exchange(player.support, 0), tick);
        player.rise_speed += own_rise;
    }
    player.grip_wait = tick.tuning.ledge.cooldown.ticks;
}

Stance after_climbing(const Player& player, Vec3 way, const TickContext& tick) {
    Stance stance{capsule_of(player, tick.tuning)};
    tick.mover.move(stance, tick.crowd.hem_in(tick.index, stance, way, tick.mover.company()));
    return stance;
}

void step_off(Player& player, const TickContext& tick) {
    Stance stance{capsule_of(player, tick.tuning)};
    tick.mover.settle(stance, tick.tuning.capsule.radius);
    if (stance.footing &&
        tick.crowd.has_room(tick.index, capsule_of(player, tick.tuning), stance.capsule)) {
        adopt(player, stance);
    }
}

float grip_weight(float height_above_feet, const Tuning& tuning) {
    return std::clamp(5 * height_above_feet / tuning.capsule.height - 1, 0.0F, 1.0F);
}

}  // namespace footfall

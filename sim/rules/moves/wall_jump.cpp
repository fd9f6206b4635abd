#include "sim/math/angle.hpp"
#include "sim/rules/moves/steering.hpp"

namespace footfall {
namespace {

/// A kick away from a grabbed wall, or from a ladder.
struct WallJump {};

bool starts(const WallJump& /*jump*/, const Player& player, const TickContext& /*tick*/) {
    return pressed(player, Button::jump) &&
           (player.state == State::wall_grab || player.state == State::ladder);
}

void enter(WallJump& /*jump*/, Player& player, const TickContext& tick) {
    take_press(player, Button::jump);
    // A second kick from a wall that faces the same way gives no height, so one wall is no ladder.
    const bool same_wall = dot(player.wall_normal, player.last_wall) > 0.5F;
    take_off(player, same_wall ? 0 : tick.tuning.wall.jump_height, tick);
    player.last_wall = player.wall_normal;
    player.ground_velocity = player.wall_normal * tick.tuning.wall.kick_speed;
    if (player.target == 0) {
        player.yaw = wrapped(yaw_of(player.wall_normal));
    }
}

bool is_kicking(const Player& player, const TickContext& tick) {
    return player.state_ticks < tick.tuning.wall.kick_time.ticks;
}

Transition update(const WallJump& /*jump*/, Player& player, const TickContext& tick) {
    if (!is_kicking(player, tick) && tick.intent.moves()) {
        steer(player, gait_speed(tick), tick);
    }
    return stay();
}

Transition review(const WallJump& /*jump*/, const Player& player, const TickContext& tick) {
    return is_kicking(player, tick) || player.rise_speed > 0 ? stay() : State::fall;
}

}  // namespace

extern const StateRules wall_jump_rules =
    rules_for<WallJump>({.parent = Parent::air, .coasts = true, .priority = 20});

}  // namespace footfall

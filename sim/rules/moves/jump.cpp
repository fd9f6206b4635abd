#include "sim/rules/moves/steering.hpp"

namespace footfall {
namespace {

/// The rising part of a jump.
struct Jump {
    float first_speed = 0;
};

// A free state lasts `jump.fall_timeout` beyond an edge, which is the grace time for a late jump.
bool starts(const Jump& /*jump*/, const Player& player, const TickContext& tick) {
    return pressed(player, Button::jump) && player.jump_wait == 0 &&
           rules_of(player.state, tick.tuning).free;
}

void enter(Jump& jump, Player& player, const TickContext& tick) {
    take_press(player, Button::jump);
    take_off(player, tick.tuning.jump.height, tick);
    jump.first_speed = player.rise_speed;
}

Transition update(const Jump& jump, Player& player, const TickContext& tick) {
    steer(player, gait_speed(tick), tick);
    if (tick.tuning.jump.tuck > 0 && jump.first_speed > 0) {
        const float spent = tick.seconds(player.state_ticks + 1) * tick.tuning.jump.gravity;
        tuck_to(player, tick.tuning.jump.tuck * std::min(1.0F, spent / jump.first_speed), tick);
    }
    return stay();
}

Transition review(const Jump& /*jump*/, const Player& player, const TickContext& /*tick*/) {
    return player.rise_speed > 0 ? stay() : State::fall;
}

}  // namespace

extern const StateRules jump_rules = rules_for<Jump>({.parent = Parent::air, .priority = 40});

}  // namespace footfall

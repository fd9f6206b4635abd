#include "sim/rules/moves/steering.hpp"

namespace footfall {
namespace {

/// The rising part of a jump.
struct Jump {
    float first_speed = 0;
    float borrowed_speed = 0;  ///< The part of it that is a lift's, which a release does not cut.
};

/// A jump from a wall grab is a kick, and costs no air jump.
bool has_air_jump(const Player& player, const TickContext& tick) {
    return static_cast<float>(player.air_jumps) < tick.tuning.jump.air_jumps &&
           rules_of(player.state, tick.tuning).parent == Parent::air &&
           player.state != State::wall_grab;
}

// A free state lasts `jump.fall_timeout` beyond an edge, which is the grace time for a late jump.
bool starts(const Jump& /*jump*/, const Player& player, const TickContext& tick) {
    return pressed(player, Button::jump) &&
           ((player.jump_wait == 0 && is_free(player, tick)) || has_air_jump(player, tick));
}

void enter(Jump& jump, Player& player, const TickContext& tick) {
    take_press(player, Button::jump);
    if (has_air_jump(player, tick)) {
        ++player.air_jumps;
    }
    const JumpTuning& tuning = tick.tuning.jump;
    take_off(player, tuning.height, tick);
    jump.first_speed = player.rise_speed;
    if (player.jump_held) {
        jump.borrowed_speed = player.rise_speed - std::sqrt(2 * tuning.gravity * tuning.height);
    }
}

Transition update(const Jump& jump, Player& player, const TickContext& tick) {
    if (player.jump_held && !tick.intent.holds(Button::jump)) {
        player.jump_held = false;
        player.rise_speed -=
            std::max(0.0F, player.rise_speed - jump.borrowed_speed) * tick.tuning.jump.release_cut;
    }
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

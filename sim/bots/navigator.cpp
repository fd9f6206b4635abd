#include "sim/bots/navigator.hpp"

#include "sim/math/angle.hpp"

namespace footfall {

Command command_for(const BotStep& step, float look_yaw, float look_pitch) {
    const SinCos stick = sin_cos(step.yaw - look_yaw);
    Command command =
        make_command(-stick.sin * step.pace, stick.cos * step.pace, look_yaw, look_pitch);
    command.held = (step.runs ? bit(Button::run) : 0) | (step.holds_jump ? bit(Button::jump) : 0);
    return command;
}

}  // namespace footfall

#include "sim/rules/moves/tick_context.hpp"

#include "sim/math/angle.hpp"

namespace footfall {
namespace {

float degrees_of(std::int16_t units) {
    return static_cast<float>(units) / Command::units_per_degree;
}

}  // namespace

Intent intent_of(const Command& command, const Tuning& tuning) {
    Intent intent{
        .run = command.holds(Button::run),
        .any_button = command.holds(Button::run) || (command.pressed & ~bit(Button::run)) != 0,
        .held = command.held,
        .look_yaw = degrees_of(command.yaw)};
    const Vec2 stick =
        Vec2{static_cast<float>(command.right), static_cast<float>(command.forward)} /
        Command::units_per_move;
    if (stick != Vec2{} && length_squared(stick) >= square(tuning.input.dead_zone)) {
        const Vec2 forward = heading(degrees_of(command.yaw));
        intent.move = shortened(to_the_right(forward) * stick.x + forward * stick.z, 1);
    }
    return intent;
}

Vec3 look_direction(const Command& command) {
    return heading(degrees_of(command.yaw), std::clamp(degrees_of(command.pitch), -90.0F, 90.0F));
}

void buffer_presses(Player& player, const Command& command, const Tuning& tuning) {
    for (std::uint8_t& wait : player.presses) {
        wait = static_cast<std::uint8_t>(std::max(wait - 1, 0));
    }
    for (std::uint8_t& wait : player.more_presses) {
        wait = static_cast<std::uint8_t>(std::max(wait - 1, 0));
    }
    const unsigned presses =
        command.pressed & ~bit(Button::run) & ((1U << button_names.size()) - 1);
    for (unsigned button = 0, bits = presses; bits != 0; ++button, bits /= 2) {
        if (bits % 2 == 1) {
            wait_of(player, static_cast<Button>(button)) =
                static_cast<std::uint8_t>(tuning.input.buffer.ticks + 1);
        }
    }
    if (command.presses(Button::jump)) {
        player.jump_held = tuning.jump.release_cut > 0 && command.holds(Button::jump);
    }
}

}  // namespace footfall

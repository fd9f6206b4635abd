#include "sim/state/command.hpp"

#include "sim/math/angle.hpp"

namespace footfall {
namespace {

float finite_or_zero(float value) {
    return std::isfinite(value) ? value : 0.0F;
}

std::int16_t in_units(float value, float units) {
    return static_cast<std::int16_t>(std::floor(value * units + 0.5F));
}

}  // namespace

Command make_command(float right, float forward, float yaw, float pitch, std::uint8_t buttons) {
    right = finite_or_zero(right);
    forward = finite_or_zero(forward);
    const float excess = std::max({1.0F, std::fabs(right), std::fabs(forward)});
    const Command axes{
        .right = in_units(right / excess, Command::units_per_move),
        .forward = in_units(forward / excess, Command::units_per_move),
        .yaw = in_units(wrapped(yaw), Command::units_per_degree),
        .pitch =
            in_units(std::clamp(finite_or_zero(pitch), -90.0F, 90.0F), Command::units_per_degree),
    };
    return with_button_byte(axes, buttons);
}

}  // namespace footfall

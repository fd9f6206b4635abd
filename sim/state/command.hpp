#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace footfall {

/// `run` is set while it is held. Each other bit is one press, so it is set for one tick.
enum class Button : std::uint8_t { run, jump, slide, roll, attack, lock, weapon1, weapon2 };

inline constexpr std::array<std::string_view, 8> button_names{
    "run", "jump", "slide", "roll", "attack", "lock", "weapon1", "weapon2"};

constexpr std::uint8_t bit(Button button) {
    return static_cast<std::uint8_t>(1U << static_cast<unsigned>(button));
}

/// The bits of the buttons that act once for each press.
inline constexpr std::uint8_t press_bits = 0xFF & ~bit(Button::run);

/// One player's input for one tick. It is all integers, so the wire, the recording and the
/// simulation hold the same value, and every bit pattern is a valid command.
struct Command {
    static constexpr float units_per_move = 10000;
    static constexpr float units_per_degree = 100;

    std::int16_t right = 0;    ///< Movement relative to the look yaw.
    std::int16_t forward = 0;  ///< Longer than 1, with `right`, counts as 1.
    std::int16_t yaw = 0;      ///< Positive turns left.
    std::int16_t pitch = 0;    ///< Positive looks up; past 90 degrees counts as 90.
    std::uint8_t buttons = 0;
    /// How many ticks old the others were on this player's screen. Attacks are judged that far
    /// back, up to `Scene::max_rewind_ticks`.
    std::uint8_t rewind = 0;

    bool operator==(const Command&) const = default;
    constexpr bool has(Button button) const { return (buttons & bit(button)) != 0; }
};

/// Quantises a stick and a look in degrees. A value that is not finite counts as 0.
Command make_command(float right, float forward, float yaw, float pitch, std::uint8_t buttons = 0);

}  // namespace footfall

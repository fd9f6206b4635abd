#pragma once

#include <array>

#include "sim/state/command.hpp"

namespace footfall::link {

inline constexpr std::uint8_t max_waiting_presses = 255;

/// Presses that wait for a tick. Two of one button need two ticks.
class Presses {
public:
    void add(std::uint8_t buttons) {
        for (std::size_t i = 0; i < counts_.size(); ++i) {
            if (((buttons & press_bits) >> i & 1) != 0 && counts_[i] < max_waiting_presses) {
                ++counts_[i];
            }
        }
    }

    /// `command`, with one of each waiting press in place of its own presses.
    Command put_in(Command command) {
        command.buttons &= bit(Button::run);
        for (std::size_t i = 0; i < counts_.size(); ++i) {
            if (counts_[i] > 0) {
                --counts_[i];
                command.buttons |= bit(static_cast<Button>(i));
            }
        }
        return command;
    }

private:
    std::array<std::uint8_t, button_names.size()> counts_{};
};

}  // namespace footfall::link

#pragma once

#include <array>
#include <bit>

#include "sim/state/command.hpp"

namespace footfall::link {

inline constexpr std::uint8_t max_waiting_presses = 255;

/// Presses that wait for a tick. Two of one button need two ticks.
class Presses {
public:
    void add(std::uint32_t pressed) {
        waiting_ |= pressed;
        for (; pressed != 0; pressed &= pressed - 1) {
            std::uint8_t& count = counts_[std::countr_zero(pressed)];
            if (count < max_waiting_presses) {
                ++count;
            }
        }
    }

    /// `command`, with one of each waiting press in place of its own presses.
    Command put_in(Command command) {
        command.pressed = waiting_;
        for (std::uint32_t left = waiting_; left != 0; left &= left - 1) {
            if (const int button = std::countr_zero(left); --counts_[button] == 0) {
                waiting_ &= ~(1U << button);
            }
        }
        return command;
    }

private:
    std::uint32_t waiting_ = 0;  ///< The buttons whose counts are not zero.
    std::array<std::uint8_t, max_buttons> counts_{};
};

}  // namespace footfall::link

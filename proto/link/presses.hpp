#pragma once

#include <array>

#include "sim/state/command.hpp"

namespace footfall::link {

inline constexpr std::uint8_t max_waiting_presses = 255;

/// Presses that wait for a tick. Two of one button need two ticks.
class Presses {
public:
    void add(std::uint32_t pressed) {
        for (std::size_t i = 0; i < counts_.size(); ++i) {
            if ((pressed >> i & 1U) != 0 && counts_[i] < max_waiting_presses) {
                ++counts_[i];
            }
        }
    }

    /// `command`, with one of each waiting press in place of its own presses.
    Command put_in(Command command) {
        command.pressed = 0;
        for (std::size_t i = 0; i < counts_.size(); ++i) {
            if (counts_[i] > 0) {
                --counts_[i];
                command.pressed |= bit(static_cast<Button>(i));
            }
        }
        return command;
    }

private:
    std::array<std::uint8_t, max_buttons> counts_{};
};

}  // namespace footfall::link

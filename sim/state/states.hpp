#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace footfall {

/// The locomotion states. Recordings and packets hold these numbers, so a new state goes last.
enum class State : std::uint8_t {
    idle,
    rest,
    walk,
    run,
    slide,
    roll,
    crouch,
    land,
    jump,
    fall,
    hit,
    dead,
    wall_grab,
    wall_jump,
};

inline constexpr auto state_names = std::to_array<std::string_view>(
    {"idle", "rest", "walk", "run", "slide", "roll", "crouch", "land", "jump", "fall", "hit",
     "dead", "wall_grab", "wall_jump"});

constexpr std::string_view name_of(State state) {
    return state_names.at(static_cast<std::size_t>(state));
}

}  // namespace footfall

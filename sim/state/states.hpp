#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "sim/state/list_macros.hpp"

// The locomotion states. Recordings and packets hold their numbers, so a new one goes last. Each
// gives its name, and the state that a client of the first release is shown in its place. Its rules
// are `NAME_rules`, in sim/rules/moves. After a change here, run tools/generate.
// clang-format off
#define FOOTFALL_STATES(STATE) \
    STATE(idle, idle) \
    STATE(rest, rest) \
    STATE(walk, walk) \
    STATE(run, run) \
    STATE(slide, slide) \
    STATE(roll, roll) \
    STATE(crouch, crouch) \
    STATE(land, land) \
    STATE(jump, jump) \
    STATE(fall, fall) \
    STATE(hit, hit) \
    STATE(dead, dead) \
    STATE(wall_grab, wall_grab) \
    STATE(wall_jump, wall_jump)
// clang-format on

namespace footfall {

enum class State : std::uint8_t { FOOTFALL_STATES(FOOTFALL_ENUMERATOR) };

inline constexpr auto state_names =
    std::to_array<std::string_view>({FOOTFALL_STATES(FOOTFALL_NAME)});

constexpr std::string_view name_of(State state) {
    return state_names.at(static_cast<std::size_t>(state));
}

/// The nearest state that the first release knew.
constexpr State first_release_state(State state) {
#define STAND_IN(name, stand_in) State::stand_in,
    constexpr std::array stand_ins{FOOTFALL_STATES(STAND_IN)};
#undef STAND_IN
    return stand_ins.at(static_cast<std::size_t>(state));
}

}  // namespace footfall

#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "sim/state/list_macros.hpp"

// The locomotion states. Recordings and packets hold their numbers, so a new one goes last. Each
// gives its name, the state that a client of the first release is shown in its place, and its rule
// for the docs. Its code is `NAME_rules`, in sim/rules/moves. After a change, run tools/generate.
// clang-format off
#define FOOTFALL_STATES(STATE) \
    STATE(idle, idle, \
        "No movement input") \
    STATE(rest, rest, \
        "After `rest.delay` without movement or a button. One of 3 variants, at random. Ends on" \
        " either, or after `rest.duration`") \
    STATE(walk, walk, \
        "The velocity approaches `move.walk_speed` times the length of `move`. The facing turns" \
        " toward the movement, the short way") \
    STATE(run, run, \
        "As `walk`, at `move.run_speed`, while `run` is held") \
    STATE(slide, slide, \
        "Only from `walk` or `run`. Keeps its first direction. Starts at `slide.boost` times " \
        "the gait's speed and slows evenly to a stop, with a low capsule") \
    STATE(roll, roll, \
        "Travels `roll.distance` along the input, or backward with none, from the tick of the " \
        "press and without turning. Nothing hurts it from `roll.safe_from` to `roll.safe_until`") \
    STATE(crouch, crouch, \
        "Where a move ends without room to stand, and with `crouch.enabled` while `crouch` is " \
        "held. Stands up as soon as it may and there is room") \
    STATE(land, land, \
        "After touching down faster than `land.min_speed`: slows evenly to a stop") \
    STATE(jump, jump, \
        "Rises by `jump.height`. Not within `jump.cooldown` of landing. Becomes `fall` when it " \
        "stops rising, at a ceiling too") \
    STATE(fall, fall, \
        "Past an edge, `grounded` is false at once, but the state changes only after " \
        "`jump.fall_timeout`, and until then a jump still works") \
    STATE(hit, hit, \
        "Staggers for `combat.stagger`") \
    STATE(dead, dead, \
        "At zero health, in a kill volume, `combat.kill_depth` below the level, crushed by a " \
        "platform, or after 2 s crouched in a pocket with no way out. Respawns unarmed at a " \
        "free spawn point") \
    STATE(wall_grab, wall_grab, \
        "With `wall.enabled`: pushing into a wall while falling slows the fall, with both hands" \
        " on the wall") \
    STATE(wall_jump, wall_jump, \
        "A jump from a grab kicks away from the wall. Until the player lands, another kick from" \
        " a wall that faces the same way gives no height") \
    STATE(ledge_hang, wall_grab, \
        "With `ledge.enabled`: a falling player who pushes toward an edge within `ledge.reach` " \
        "hangs from it, and shimmies sideways at `ledge.shimmy_speed`") \
    STATE(mantle, jump, \
        "`jump` from a hang climbs onto the top in `ledge.mantle_time`, if the player fits " \
        "there standing or crouched") \
    STATE(ladder, wall_grab, \
        "With `ladder.enabled`: pushing into a ladder climbs it at `ladder.speed`, and pulling " \
        "back climbs down. `jump` kicks off as a `wall_jump`") \
    STATE(grab, walk, \
        "With `grab.enabled`: holds another player by the collar for up to `grab.duration`, and" \
        " walks and turns with it. `attack` throws it") \
    STATE(grabbed, fall, \
        "Held up by the collar, and moved by the holder. Its own commands do nothing")
// clang-format on

namespace footfall {

enum class State : std::uint8_t { FOOTFALL_STATES(FOOTFALL_ENUMERATOR) };

inline constexpr auto state_names =
    std::to_array<std::string_view>({FOOTFALL_STATES(FOOTFALL_NAME)});

/// A script's moves are numbered from here, so that a new built-in state renumbers none of them.
inline constexpr std::size_t first_script_state = 128;
inline constexpr std::size_t max_script_moves = 32;

constexpr bool is_scripted(State state) {
    return static_cast<std::size_t>(state) >= first_script_state;
}

/// The place of a script's move among its declarations.
constexpr std::size_t script_index(State state) {
    return static_cast<std::size_t>(state) - first_script_state;
}

/// Of a built-in state. sim/state/declarations.hpp names a script's moves too.
constexpr std::string_view name_of(State state) {
    return is_scripted(state) ? "scripted" : state_names.at(static_cast<std::size_t>(state));
}

/// The nearest state that the first release knew.
constexpr State first_release_state(State state) {
#define STAND_IN(name, stand_in, rule) State::stand_in,
    constexpr std::array stand_ins{FOOTFALL_STATES(STAND_IN)};
#undef STAND_IN
    return is_scripted(state) ? State::idle : stand_ins.at(static_cast<std::size_t>(state));
}

}  // namespace footfall

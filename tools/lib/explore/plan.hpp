#pragma once

// The choice of a move, at random among all that the tuning and the game's script allow.

#include <optional>

#include "sim/math/random.hpp"
#include "tools/lib/explore/rollout.hpp"

namespace footfall::explore {

/// When a plan's trick is played.
enum class Cue : std::uint8_t {
    timed,
    obstacle,  ///< At a wall, or just past an edge.
    near_target,
};

/// Times are in ticks since the move began.
struct Plan {
    float yaw = 0;
    std::optional<Vec3> target;  ///< To steer for and stop at, in place of a fixed yaw.
    std::uint32_t held = 0;
    std::uint32_t ticks = 0;  ///< A flight that is under way goes on past this.
    bool stops = false;

    std::uint32_t trick = 0;  ///< The button of a jump, a slide or a roll.
    Cue cue = Cue::timed;
    std::uint32_t cue_ticks = 0;  ///< For an obstacle, how far into coyote time.
    float cue_distance = 0;
    std::uint32_t second_trick = 0;  ///< At the next obstacle.
    std::uint32_t jump_hold = 0;     ///< If not 0, the jump is cut short after this long.

    bool drops_in = false;                ///< It makes for wherever the ground gives way.
    std::optional<float> air_jump_speed;  ///< An air jump comes once it rises more slowly.
    float swerve = 0;                     ///< Degrees, at the top of a jump.
    bool climbs = true;                   ///< It mantles, and jumps off walls.

    std::uint32_t script_button = 0;
    std::optional<std::uint32_t> script_from;  ///< Otherwise when it first falls.
    std::uint32_t script_ticks = 0;
    float pitch = 0;
};

/// With a `goal`, the move makes for that.
Plan choose_plan(Rollout& rollout, Random& random, std::optional<Vec3> goal);

/// A wait for a moving platform to come near, and the place on it to make for then.
struct Boarding {
    std::uint32_t ticks = 0;
    std::optional<Vec3> deck;
};

/// Nothing in most tries, and in all that are far from any platform's path.
Boarding choose_boarding(const Driver& driver, Random& random);

}  // namespace footfall::explore

#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "sim/math/vec.hpp"
#include "sim/state/states.hpp"

namespace footfall {

/// Counts from 1 in each world and is never used again. 0 is nobody.
using PlayerId = std::uint32_t;

/// NPCs are players with ids from here on, so that one more of them renumbers no person.
inline constexpr PlayerId first_npc_id = 1U << 31U;

constexpr bool is_npc(PlayerId id) {
    return id >= first_npc_id;
}

/// Something solid: 0 is the level, and the rest number its platforms and then its props from 1.
using BodyId = std::uint32_t;

/// Which way a roll goes, or where a hit came from, relative to the facing.
#define FOOTFALL_DIRECTIONS(X) X(none) X(front) X(back) X(left) X(right)

enum class Direction : std::uint8_t { FOOTFALL_DIRECTIONS(FOOTFALL_ENUMERATOR) };

inline constexpr auto direction_names =
    std::to_array<std::string_view>({FOOTFALL_DIRECTIONS(FOOTFALL_NAME)});

/// What the arms do, beside locomotion. `windup` ends in a throw.
#define FOOTFALL_ACTIONS(X) X(none) X(equip) X(unequip) X(windup) X(punch)

enum class Action : std::uint8_t { FOOTFALL_ACTIONS(FOOTFALL_ENUMERATOR) };

inline constexpr auto action_names =
    std::to_array<std::string_view>({FOOTFALL_ACTIONS(FOOTFALL_NAME)});

struct Foot {
    Vec3 target;           ///< The ankle.
    float offset = 0;      ///< The sole's height above `position.y + pelvis`.
    float pitch = 0;       ///< Along the foot's own yaw. Toes up is positive.
    float roll = 0;        ///< The right edge up is positive.
    float turn = 0;        ///< The foot's yaw less the facing.
    float swing = 0;       ///< How far a step has got, above 0 and below 1; otherwise 0.
    bool planted = false;  ///< Its target and rotation are fixed to `support`.
    BodyId support = 0;    ///< What its foothold is on.
    bool operator==(const Foot&) const = default;
};

struct Hand {
    Vec3 target;       ///< Zero while `weight` is.
    float weight = 0;  ///< From 0, where the animation has the hand, to 1, at the target.
    bool operator==(const Hand&) const = default;
};

struct Ik {
    float pelvis = 0;  ///< How far the hips are raised; at rest, as far as the lower sole.
    Foot left;
    Foot right;
    Hand left_hand;
    Hand right_hand;
    bool operator==(const Ik&) const = default;
};

/// The part of a player that everyone sees: what a snapshot carries and an animator needs.
struct Avatar {
    PlayerId id = 0;
    Vec3 position;  ///< The bottom of the capsule.
    Vec3 velocity;  ///< Over the last tick; in the air, `y` is the speed at its end.
    float yaw = 0;  ///< The facing, above -180 and up to 180.
    State state = State::idle;
    Direction direction = Direction::none;  ///< In `roll` and `hit`.
    std::uint8_t variant = 0;               ///< 0 to 2, in `rest`.
    std::uint32_t state_ticks = 0;          ///< 0 in the tick that the state began.
    bool grounded = false;
    bool near_ground = false;  ///< Airborne, within `land.near_height` of the ground.
    bool far_fall = false;     ///< Airborne, more than `land.far_height` above it.
    float height = 0;          ///< Of the capsule.
    float health = 0;
    std::uint8_t weapon = 0;  ///< 0 is unarmed.
    Action action = Action::none;
    std::uint32_t action_ticks = 0;  ///< 0 in the tick that the action began, and with no action.
    PlayerId target = 0;             ///< Of the lock-on.
    float ground_speed = 0;          ///< Horizontal, and relative to whatever carries the player.
    float move_angle = 0;            ///< The movement's yaw less the facing; 0 at rest.
    float stride = 0;  ///< From 0 up to 1. The left foot is foremost at 0.25, the right at 0.75.
    Ik ik;
    std::uint8_t team = 0;          ///< 0 is none.
    std::uint8_t player_class = 0;  ///< See `Scene::tuning_of`.

    bool operator==(const Avatar&) const = default;
};

}  // namespace footfall

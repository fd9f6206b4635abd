#pragma once

#include "sim/state/avatar.hpp"

namespace footfall {

/// Recordings and packets hold these numbers, so a new type goes last.
enum class EventType : std::uint8_t {
    join,
    leave,
    jump,
    land,               ///< `amount` is the downward speed.
    equip,              ///< `subject` is the weapon now held.
    punch,              ///< `other` is whom it struck, if anyone.
    projectile_spawn,   ///< `player` is the owner and `subject` the projectile, here and below.
    projectile_bounce,  ///< Off the level, a platform or a prop.
    projectile_hit,     ///< Its end, on a surface or on the player `other`.
    hit,                ///< `player` lost `amount` of health to `other`, from `direction`.
    death,              ///< `other` is the killer, if anyone.
    respawn,
    trigger_enter,  ///< `subject` indexes `Level::volumes`, here and below.
    trigger_leave,
};

inline constexpr auto event_names = std::to_array<std::string_view>(
    {"join", "leave", "jump", "land", "equip", "punch", "projectile_spawn", "projectile_bounce",
     "projectile_hit", "hit", "death", "respawn", "trigger_enter", "trigger_leave"});

/// Something that happened in a tick. Members that its type does not mention are zero.
struct Event {
    EventType type = EventType::join;
    PlayerId player = 0;
    Vec3 position;
    PlayerId other = 0;
    std::uint32_t subject = 0;
    float amount = 0;
    Direction direction = Direction::none;

    bool operator==(const Event&) const = default;
};

}  // namespace footfall

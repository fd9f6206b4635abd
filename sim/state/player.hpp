#pragma once

#include "sim/state/avatar.hpp"
#include "sim/state/legs.hpp"

namespace footfall {

/// A set of the numbers below 64, in the words that the state is saved in.
using Bits64 = std::array<std::uint32_t, 2>;

constexpr bool has_bit(const Bits64& bits, unsigned number) {
    return (bits.at(number / 32) >> number % 32 & 1U) != 0;
}

constexpr void set_bit(Bits64& bits, unsigned number, bool on) {
    const std::uint32_t mask = 1U << number % 32;
    bits.at(number / 32) = on ? bits.at(number / 32) | mask : bits.at(number / 32) & ~mask;
}

/// All of a player: its avatar, and what only the rules need. Every member is listed in
/// field_lists.hpp.
struct Player : Avatar {
    Vec2 ground_velocity;  ///< The player's own horizontal movement.
    float rise_speed = 0;  ///< Upward, while airborne.
    Vec2 push;             ///< From outside forces; it fades.
    Vec2 carried;          ///< Kept from the platform that the player left, until it lands.
    float tuck = 0;        ///< How far the capsule's bottom is drawn up in flight.
    /// The moving platform that takes the player along, on it or in a jump above it.
    BodyId deck = 0;
    float carried_rise = 0;  ///< The upward speed of that deck, which `rise_speed` leaves out.

    Vec3 ground_normal;      ///< Zero while airborne.
    float floor_height = 0;  ///< Of the floor last stood on; steps are measured from it.
    BodyId support = 0;      ///< What the player stands on, hangs from or climbs.
    Vec2 wall_normal;        ///< Of the wall last grabbed.
    Vec2 last_wall;          ///< The normal of the wall last kicked from, until landing.

    std::array<float, 4> state_data{};  ///< The current state's own struct.
    std::uint32_t air_ticks = 0;        ///< Since the player was last grounded.
    std::uint32_t idle_ticks = 0;       ///< Since the last input.
    std::uint32_t jump_wait = 0;        ///< Ticks until a jump is allowed.
    /// For each button, the ticks that its last press will still wait for a chance to act.
    std::array<std::uint8_t, 8> presses{};
    std::array<std::uint8_t, 8> more_presses{};  ///< The same for the buttons from `crouch` on.

    std::uint8_t air_jumps = 0;   ///< Made since the player last stood or held on to something.
    bool jump_held = false;       ///< Since its last press, so that a release can cut the jump.
    std::uint32_t grip_wait = 0;  ///< Ticks until a ledge or a ladder can be caught.
    PlayerId partner = 0;         ///< The victim in `grab`, and the holder in `grabbed`.

    std::uint8_t next_weapon = 0;    ///< What the equip or unequip under way leads to.
    std::uint32_t attack_wait = 0;   ///< Ticks until an attack is allowed.
    std::uint32_t throws = 0;        ///< How many projectiles the player has thrown.
    std::uint32_t unseen_ticks = 0;  ///< For which the lock's target has been out of sight.
    bool on_target = false;          ///< The facing has caught up with the lock's target.
    std::uint8_t combo_start = 0;    ///< The weapon that the combo under way began with.
    std::uint32_t combo_wait = 0;    ///< Ticks in which an attack still carries the combo on.

    Legs legs;

    // What a game has decided. Like the team and the class, it outlasts a respawn.
    bool frozen = false;        ///< Its commands count only for their look.
    bool respawn_held = false;  ///< Once dead, it stays dead.
    Bits64 forbidden_states{};
    /// How the loadout differs from the one that players start with; see combat/loadout.hpp.
    Bits64 weapon_changes{};
    std::array<std::uint8_t, 2> slot_changes{};

    bool operator==(const Player&) const = default;
};

/// A state's bit in `Player::forbidden_states`, of which a script's moves have the upper half.
constexpr unsigned bit_number(State state) {
    static_assert(state_names.size() <= 32 && max_script_moves <= 32);
    return is_scripted(state) ? 32 + static_cast<unsigned>(script_index(state))
                              : static_cast<unsigned>(state);
}

/// A forbidden state does not start. One that is under way goes on.
constexpr void forbid(Player& player, State state, bool forbidden = true) {
    set_bit(player.forbidden_states, bit_number(state), forbidden);
}

constexpr bool is_forbidden(const Player& player, State state) {
    return has_bit(player.forbidden_states, bit_number(state));
}

}  // namespace footfall

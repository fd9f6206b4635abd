#pragma once

// Which weapons a player owns, and which of them its weapon buttons draw. A player starts with
// weapons 1 and 2 on the buttons of those names, and keeps what it owns through a respawn.
// Weapons count from 1, up to the size of `Tuning::weapons`.

#include <optional>
#include <vector>

#include "sim/state/event.hpp"
#include "sim/state/player.hpp"

namespace footfall {

inline constexpr std::size_t weapon_slots = std::tuple_size_v<decltype(Player::slot_changes)>;

bool owns_weapon(const Player& player, std::uint8_t weapon);

/// What the button `weapon1` (slot 0) or `weapon2` (slot 1) draws; 0 for nothing.
std::uint8_t weapon_in_slot(const Player& player, std::size_t slot);

/// It goes on the button `slot`. With none given, it stays on its button, or goes to the first
/// that draws nothing, if there is one.
void give_weapon(Player& player, std::uint8_t weapon, std::optional<std::size_t> slot = {});

/// From its button and from the hand too.
void take_weapon(Player& player, std::uint8_t weapon, std::vector<Event>& events);

/// Puts a weapon in the hand at once, and gives it if need be. 0 empties the hand.
void equip_weapon(Player& player, std::uint8_t weapon, std::vector<Event>& events);

/// The weapon that was drawn, which in the middle of a combo is not `Player::weapon`.
constexpr std::uint8_t drawn_weapon(const Player& player) {
    return player.combo_start != 0 ? player.combo_start : player.weapon;
}

}  // namespace footfall

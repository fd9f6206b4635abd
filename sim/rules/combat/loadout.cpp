#include "sim/rules/combat/loadout.hpp"

namespace footfall {
namespace {

// A player holds the exclusive or with what it starts with, so that a first loadout is all zero.
constexpr bool is_first_weapon(std::uint8_t weapon) {
    return weapon <= weapon_slots;
}

void set_owned(Player& player, std::uint8_t weapon, bool owned) {
    set_bit(player.weapon_changes, weapon - 1U, owned != is_first_weapon(weapon));
}

void set_slot(Player& player, std::size_t slot, std::uint8_t weapon) {
    player.slot_changes.at(slot) = static_cast<std::uint8_t>(weapon ^ (slot + 1));
}

std::optional<std::size_t> slot_with(const Player& player, std::uint8_t weapon) {
    for (std::size_t slot = 0; slot < weapon_slots; ++slot) {
        if (weapon_in_slot(player, slot) == weapon) {
            return slot;
        }
    }
    return std::nullopt;
}

void clear_slot_of(Player& player, std::uint8_t weapon) {
    if (const std::optional<std::size_t> slot = slot_with(player, weapon)) {
        set_slot(player, *slot, 0);
    }
}

}  // namespace

bool owns_weapon(const Player& player, std::uint8_t weapon) {
    return weapon != 0 && has_bit(player.weapon_changes, weapon - 1U) != is_first_weapon(weapon);
}

std::uint8_t weapon_in_slot(const Player& player, std::size_t slot) {
    return static_cast<std::uint8_t>(player.slot_changes.at(slot) ^ (slot + 1));
}

void give_weapon(Player& player, std::uint8_t weapon, std::optional<std::size_t> slot) {
    set_owned(player, weapon, true);
    if (!slot && !slot_with(player, weapon)) {
        slot = slot_with(player, 0);
    }
    if (slot) {
        clear_slot_of(player, weapon);
        set_slot(player, *slot, weapon);
    }
}

void take_weapon(Player& player, std::uint8_t weapon, std::vector<Event>& events) {
    set_owned(player, weapon, false);
    clear_slot_of(player, weapon);
    if (drawn_weapon(player) == weapon || player.next_weapon == weapon) {
        equip_weapon(player, 0, events);
    }
}

void equip_weapon(Player& player, std::uint8_t weapon, std::vector<Event>& events) {
    if (weapon != 0) {
        give_weapon(player, weapon);
    }
    const bool changes = drawn_weapon(player) != weapon;
    if (changes || player.action == Action::equip || player.action == Action::unequip) {
        player.weapon = weapon;
        player.next_weapon = 0;
        player.combo_start = 0;
        player.combo_wait = 0;
        player.action = Action::none;
        player.action_ticks = 0;
    }
    if (changes) {
        events.push_back({EventType::equip, player.id, player.position, 0, weapon});
    }
}

}  // namespace footfall

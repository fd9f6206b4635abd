#include "sim/rules/combat/weapons.hpp"

#include "sim/rules/combat/loadout.hpp"
#include "sim/rules/combat/projectiles.hpp"
#include "sim/rules/moves/state_rules.hpp"

namespace footfall {
namespace {

constexpr std::array<Button, weapon_slots> slot_buttons{Button::weapon1, Button::weapon2};

void begin_action(Player& player, Action action) {
    player.action = action;
    player.action_ticks = 0;
}

/// The hand holds the weapon that was drawn again.
void end_combo(Player& player) {
    player.weapon = drawn_weapon(player);
    player.combo_start = 0;
    player.combo_wait = 0;
}

void begin_attack(Player& player, const Tuning& tuning) {
    if (player.combo_wait > 0 && player.weapon != 0) {
        player.combo_start = drawn_weapon(player);
        player.weapon = static_cast<std::uint8_t>(tuning.weapons.at(player.weapon - 1).combo);
        player.combo_wait = 0;
    } else {
        end_combo(player);
    }
    const bool armed = player.weapon != 0;
    begin_action(player, armed ? Action::windup : Action::punch);
    player.attack_wait =
        (armed ? tuning.weapons.at(player.weapon - 1).cooldown : tuning.punch.cooldown).ticks;
}

bool wants_to_attack(const Player& player, const Command& command, const Tuning& tuning) {
    return pressed(player, Button::attack) ||
           (command.holds(Button::attack) && player.weapon != 0 &&
            tuning.weapons.at(player.weapon - 1).automatic != 0);
}

void begin_wanted_action(TickScratch& scratch, Player& player, const Command& command) {
    for (std::size_t slot = 0; slot < weapon_slots; ++slot) {
        if (take_press(player, slot_buttons.at(slot)) && weapon_in_slot(player, slot) != 0) {
            end_combo(player);
            const std::uint8_t weapon = weapon_in_slot(player, slot);
            player.next_weapon = player.weapon == weapon ? 0 : weapon;
            begin_action(player, player.weapon == 0 ? Action::equip : Action::unequip);
            return;
        }
    }
    if (player.attack_wait > 0) {
        return;
    }
    const Tuning& tuning = scratch.scene.tuning_of(player);
    bool attacks =
        wants_to_attack(player, command, tuning) && rules_of(player.state, tuning).attacks;
    if (attacks) {
        take_press(player, Button::attack);
        attacks = scratch.game == nullptr || scratch.game->may_attack(player.id);
    }
    if (attacks) {
        // The game may have changed the player's class.
        begin_attack(player, scratch.scene.tuning_of(player));
    } else if (player.combo_wait > 1) {
        --player.combo_wait;
    } else {
        end_combo(player);
    }
}

void finish_changing_weapon(Player& player, World& world) {
    const bool draws = player.action == Action::equip;
    player.weapon = draws ? std::exchange(player.next_weapon, 0) : 0;
    world.events.push_back({EventType::equip, player.id, player.position, 0, player.weapon});
    begin_action(player, player.next_weapon != 0 ? Action::equip : Action::none);
}

void use_weapon(TickScratch& scratch, World& world, std::size_t index, const Command& command) {
    Player& player = world.players[index];
    const WeaponTuning& weapon = scratch.scene.tuning_of(player).weapons.at(player.weapon - 1);
    if (weapon.hitscan != 0) {
        fire_hitscan(scratch, world, index, command);
    } else if (weapon.melee != 0) {
        sweep_melee(scratch, world, index, command);
    } else {
        throw_projectile(scratch, world, index, command);
    }
    player.combo_wait = weapon.combo != 0 ? weapon.combo_window.ticks + 1 : 0;
}

/// Does what is due at this tick of the action under way.
void carry_on(TickScratch& scratch, World& world, std::size_t index, const Command& command) {
    Player& player = world.players[index];
    const Tuning& tuning = scratch.scene.tuning_of(player);
    switch (player.action) {
        case Action::none:
            break;
        case Action::equip:
        case Action::unequip:
            if (player.action_ticks >= tuning.combat.equip_time.ticks) {
                finish_changing_weapon(player, world);
            }
            break;
        case Action::windup:
            if (!rules_of(player.state, tuning).attacks || player.weapon == 0) {
                begin_action(player, Action::none);
            } else if (player.action_ticks >= tuning.weapons.at(player.weapon - 1).windup.ticks) {
                use_weapon(scratch, world, index, command);
                begin_action(player, Action::none);
            }
            break;
        case Action::punch: {
            const bool able = rules_of(player.state, tuning).attacks;
            if (able && player.action_ticks == tuning.punch.windup.ticks) {
                strike_punch(scratch, world, player, command);
            }
            if (!able || player.action_ticks >= 2 * tuning.punch.windup.ticks) {
                begin_action(player, Action::none);
            }
            break;
        }
    }
}

}  // namespace

void update_weapon(TickScratch& scratch, World& world, std::size_t index, const Command& command) {
    Player& player = world.players[index];
    player.attack_wait -= player.attack_wait > 0 ? 1 : 0;
    if (player.action != Action::none) {
        ++player.action_ticks;
        carry_on(scratch, world, index, command);
    }
    if (player.action == Action::none && player.state != State::dead) {
        begin_wanted_action(scratch, player, command);
        carry_on(scratch, world, index, command);
    }
}

}  // namespace footfall

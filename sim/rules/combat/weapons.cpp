#include "sim/rules/combat/weapons.hpp"

#include "sim/math/angle.hpp"
#include "sim/rules/combat/lock_on.hpp"
#include "sim/rules/combat/projectiles.hpp"
#include "sim/rules/moves/state_rules.hpp"

namespace footfall {
namespace {

/// Each button that is named `weaponN`, with its N.
constexpr auto weapon_buttons = [] {
    constexpr std::string_view prefix = "weapon";
    constexpr auto draws = [=](std::string_view name) { return name.starts_with(prefix); };
    std::array<std::pair<Button, int>, std::ranges::count_if(button_names, draws)> found{};
    for (std::size_t i = 0, count = 0; i < button_names.size(); ++i) {
        if (draws(button_names[i])) {
            found[count++] = {static_cast<Button>(i), button_names[i].back() - '0'};
        }
    }
    return found;
}();

void begin_action(Player& player, Action action) {
    player.action = action;
    player.action_ticks = 0;
}

void begin_wanted_action(Player& player, const Tuning& tuning) {
    for (const auto& [button, weapon] : weapon_buttons) {
        if (take_press(player, button)) {
            player.next_weapon = static_cast<std::uint8_t>(player.weapon == weapon ? 0 : weapon);
            begin_action(player, player.weapon == 0 ? Action::equip : Action::unequip);
            return;
        }
    }
    if (pressed(player, Button::attack) && player.attack_wait == 0 &&
        rules_of(player.state).attacks) {
        take_press(player, Button::attack);
        const bool armed = player.weapon != 0;
        begin_action(player, armed ? Action::windup : Action::punch);
        player.attack_wait =
            (armed ? tuning.weapons.at(player.weapon - 1).cooldown : tuning.punch.cooldown).ticks;
    }
}

void finish_changing_weapon(Player& player, World& world) {
    const bool draws = player.action == Action::equip;
    player.weapon = draws ? std::exchange(player.next_weapon, 0) : 0;
    world.events.push_back({EventType::equip, player.id, player.position, 0, player.weapon});
    begin_action(player, player.next_weapon != 0 ? Action::equip : Action::none);
}

void strike_punch(TickScratch& scratch, World& world, const Player& player,
                  const Command& command) {
    const auto& punch = scratch.scene.tuning.punch;
    const Strike strike =
        punch_of(scratch, world, player, allowed_rewind(command.rewind, scratch.scene));
    const std::optional<Impact> impact = first_impact(scratch, world, strike);
    Event event{EventType::punch, player.id,
                lerp(strike.from, strike.to, impact ? impact->hit.fraction : 1)};
    if (impact && impact->victim) {
        event.other = world.players[*impact->victim].id;
        scratch.blows.push_back({*impact->victim, player.id, event.position,
                                 horizontal(strike.to - strike.from), punch.damage,
                                 punch.knockback});
    }
    world.events.push_back(event);
}

/// Does what is due at this tick of the action under way.
void carry_on(TickScratch& scratch, World& world, std::size_t index, const Command& command) {
    Player& player = world.players[index];
    const Tuning& tuning = scratch.scene.tuning;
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
            if (!rules_of(player.state).attacks || player.weapon == 0) {
                begin_action(player, Action::none);
            } else if (player.action_ticks >= tuning.weapons.at(player.weapon - 1).windup.ticks) {
                throw_projectile(scratch, world, index, command);
                begin_action(player, Action::none);
            }
            break;
        case Action::punch: {
            const bool able = rules_of(player.state).attacks;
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
        begin_wanted_action(player, scratch.scene.tuning);
        carry_on(scratch, world, index, command);
    }
}

Strike punch_of(const TickScratch& scratch, const World& world, const Player& player,
                std::uint32_t rewind) {
    const Tuning& tuning = scratch.scene.tuning;
    const Vec3 chest = chest_of(pose_of(player), tuning);
    Vec3 direction = with_height(heading(player.yaw), 0);
    if (const std::optional<std::size_t> target = target_index(world, player)) {
        const Vec3 mark = chest_of(pose_seen(scratch, world, *target, rewind), tuning);
        direction = normalized(mark - chest, direction);
    }
    // The reach is that of the fist's front.
    const float way = std::max(0.001F, tuning.punch.reach - tuning.punch.radius);
    return {chest, chest + direction * way, tuning.punch.radius, player.id, rewind};
}

}  // namespace footfall

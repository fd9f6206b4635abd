#include "proto/snapshot/dialect.hpp"

#include <cmath>

namespace footfall::snapshot {
namespace {

constexpr std::uint32_t first_release_weapons = 2;

}  // namespace

std::uint8_t first_release_weapon(std::uint32_t weapon, const Tuning& tuning) {
    if (weapon <= first_release_weapons) {
        return static_cast<std::uint8_t>(weapon);
    }
    const auto gap_to = [&](std::size_t index) {
        return std::fabs(tuning.weapons[index].gravity - tuning.weapons.at(weapon - 1).gravity);
    };
    return gap_to(0) <= gap_to(1) ? 1 : 2;
}

Avatar first_release_avatar(Avatar avatar, const Scene& scene) {
    avatar.state = first_release_state(built_in_state(avatar.state, scene.declared()));
    avatar.weapon = first_release_weapon(avatar.weapon, scene.tuning);
    avatar.team = avatar.player_class = 0;
    if (avatar.action > Action::punch) {
        avatar.action = Action::none;
        avatar.action_ticks = 0;
    }
    return avatar;
}

std::optional<Event> first_release_event(Event event, const Tuning& tuning) {
    if (event.type > EventType::trigger_leave) {
        return std::nullopt;
    }
    if (event.type == EventType::equip) {
        event.subject = first_release_weapon(event.subject, tuning);
    }
    return event;
}

}  // namespace footfall::snapshot

#include "sim/rules/moves/steering.hpp"

namespace footfall {
namespace {

/// The body still falls, but blocks nobody. Only a respawn ends it.
struct Dead {};

void enter(Dead& /*dead*/, Player& player, const TickContext& tick) {
    tick.announce(EventType::death, player);
    player.health = 0;
    player.target = 0;
    player.action = Action::none;
    player.action_ticks = 0;
}

Transition update(const Dead& /*dead*/, Player& player, const TickContext& tick) {
    if (player.grounded) {
        approach(player, {}, tick);
    }
    return stay();
}

bool shielded(const Dead& /*dead*/, const Player& /*player*/, const Tuning& /*tuning*/) {
    return true;
}

}  // namespace

extern const StateRules dead_rules = rules_for<Dead>({.attacks = false});

}  // namespace footfall

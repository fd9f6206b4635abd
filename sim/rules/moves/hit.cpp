#include "sim/rules/moves/steering.hpp"

namespace footfall {
namespace {

/// Staggered by a blow, on the ground or in the air. The blow sets `direction`.
struct Stagger {};

Transition update(const Stagger& /*stagger*/, Player& player, const TickContext& tick) {
    if (player.state_ticks >= tick.tuning.combat.stagger.ticks) {
        return stand_or_crouch(player, tick);
    }
    if (player.grounded) {
        approach(player, {}, tick);
    }
    return stay();
}

void leave(const Stagger& /*stagger*/, Player& player) {
    player.direction = Direction::none;
}

}  // namespace

extern const StateRules hit_rules = rules_for<Stagger>({.attacks = false});

}  // namespace footfall

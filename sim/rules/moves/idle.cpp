#include "sim/rules/moves/steering.hpp"

namespace footfall {
namespace {

/// Comes to a stop, and in time starts a rest.
struct Idle {};

Transition update(const Idle& /*idle*/, Player& player, const TickContext& tick) {
    if (tick.intent.moves()) {
        return gait_state(tick);
    }
    if (player.idle_ticks >= tick.tuning.rest.delay.ticks && !tick.intent.any_button &&
        player.grounded && player.state_ticks > 0) {
        return State::rest;
    }
    player.idle_ticks = tick.intent.any_button ? 0 : player.idle_ticks + 1;
    approach(player, {}, tick);
    return stay();
}

void leave(const Idle& /*idle*/, Player& player) {
    player.idle_ticks = 0;
}

}  // namespace

extern const StateRules idle_rules = rules_for<Idle>({.parent = Parent::ground, .free = true});

}  // namespace footfall

#include "sim/rules/moves/steering.hpp"

namespace footfall {
namespace {

/// One of a few idle animations, which any input ends.
struct Rest {
    static constexpr std::uint32_t variants = 3;
};

void enter(Rest& /*rest*/, Player& player, const TickContext& tick) {
    player.variant = static_cast<std::uint8_t>(tick.random(player).below(Rest::variants));
}

Transition update(const Rest& /*rest*/, Player& player, const TickContext& tick) {
    if (tick.intent.moves() || tick.intent.any_button ||
        player.state_ticks >= tick.tuning.rest.duration.ticks) {
        return gait_state(tick);
    }
    approach(player, {}, tick);
    return stay();
}

void leave(const Rest& /*rest*/, Player& player) {
    player.variant = 0;
}

}  // namespace

extern const StateRules rest_rules = rules_for<Rest>({.parent = Parent::ground, .free = true});

}  // namespace footfall

#include "sim/rules/moves/deck.hpp"
#include "sim/rules/moves/steering.hpp"

namespace footfall {
namespace {

struct Fall {
    /// Of the slide, roll or wall jump that led here. Steering does not slow it, unless it turns
    /// against it.
    Vec2 momentum;
};

void enter(Fall& fall, Player& player, const TickContext& tick) {
    if (rules_of(player.state, tick.tuning).coasts) {
        fall.momentum = player.ground_velocity;
    }
}

Transition update(Fall& fall, Player& player, const TickContext& tick) {
    fall.momentum = turned_with_deck(fall.momentum, player, tick);
    Vec2 wanted = tick.intent.move * gait_speed(tick);
    if (dot(wanted, fall.momentum) < 0) {
        fall.momentum = {};
    }
    if (fall.momentum != Vec2{}) {
        const Vec2 along = normalized(fall.momentum);
        wanted += along * std::max(0.0F, dot(fall.momentum - wanted, along));
    }
    approach(player, wanted, tick);
    turn_toward(player, tick.intent.move, tick);
    return stay();
}

}  // namespace

extern const StateRules fall_rules = rules_for<Fall>({.parent = Parent::air});

}  // namespace footfall

#include "sim/math/angle.hpp"
#include "sim/rules/moves/deck.hpp"
#include "sim/rules/moves/steering.hpp"
#include "sim/rules/moves/traction.hpp"

namespace footfall {
namespace {

/// Keeps the direction it began with and slows to a stop, low enough to pass under things.
struct Slide {
    Vec2 launch_velocity;
};

bool starts(const Slide& /*slide*/, const Player& player, const TickContext& /*tick*/) {
    return pressed(player, Button::slide) && player.grounded &&
           (player.state == State::walk || player.state == State::run);
}

void enter(Slide& slide, Player& player, const TickContext& tick) {
    take_press(player, Button::slide);
    const auto& move = tick.tuning.move;
    const float gait = player.state == State::run ? move.run_speed : move.walk_speed;
    const Vec2 way =
        normalized(tick.intent.move, normalized(player.ground_velocity, heading(player.yaw)));
    slide.launch_velocity =
        way * (gait * tick.tuning.slide.boost * traction_of(player, tick).speed);
}

Transition update(Slide& slide, Player& player, const TickContext& tick) {
    slide.launch_velocity = turned_with_deck(slide.launch_velocity, player, tick);
    const float remaining = 1.0F - tick.seconds(player.state_ticks) * tick.tuning.slide.decay;
    if (remaining <= 1e-6F) {
        return stand_or_crouch(player, tick);
    }
    if (player.grounded) {
        player.ground_velocity = slide.launch_velocity * remaining;
    }
    turn_toward(player, slide.launch_velocity, tick);
    return stay();
}

float height(const Slide& /*slide*/, const Player& /*player*/, const Tuning& tuning) {
    return tuning.slide.height;
}

}  // namespace

extern const StateRules slide_rules =
    rules_for<Slide>({.parent = Parent::ground, .attacks = false, .coasts = true, .priority = 30});

}  // namespace footfall

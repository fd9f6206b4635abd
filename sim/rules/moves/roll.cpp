#include "sim/math/angle.hpp"
#include "sim/rules/moves/deck.hpp"
#include "sim/rules/moves/steering.hpp"

namespace footfall {
namespace {

/// A dodge of fixed length, in any direction, without turning.
struct Roll {
    Vec2 velocity;
};

bool starts(const Roll& /*roll*/, const Player& player, const TickContext& tick) {
    return pressed(player, Button::roll) && player.grounded && is_free(player, tick);
}

void enter(Roll& roll, Player& player, const TickContext& tick) {
    take_press(player, Button::roll);
    const Vec2 way = normalized(tick.intent.move, -heading(player.yaw));
    const auto& tuning = tick.tuning.roll;
    roll.velocity = way * (tuning.distance / tick.seconds(tuning.duration.ticks));
    player.direction = side_of(way, player.yaw);
}

Transition update(Roll& roll, Player& player, const TickContext& tick) {
    roll.velocity = turned_with_deck(roll.velocity, player, tick);
    if (player.state_ticks < tick.tuning.roll.duration.ticks) {
        player.ground_velocity = roll.velocity;
        return stay();
    }
    const State next = stand_or_crouch(player, tick);
    if (player.grounded) {
        // No coasting, which would add to the distance; a player that keeps going loses no pace.
        const float speed =
            next == State::crouch ? tick.tuning.move.crouch_speed : gait_speed(tick);
        player.ground_velocity = tick.intent.move * std::min(speed, length(roll.velocity));
    }
    return next;
}

void leave(const Roll& /*roll*/, Player& player) {
    player.direction = Direction::none;
}

float height(const Roll& /*roll*/, const Player& /*player*/, const Tuning& tuning) {
    return tuning.roll.height;
}

bool shielded(const Roll& /*roll*/, const Player& player, const Tuning& tuning) {
    return player.state_ticks >= tuning.roll.safe_from.ticks &&
           player.state_ticks < tuning.roll.safe_until.ticks;
}

}  // namespace

extern const StateRules roll_rules =
    rules_for<Roll>({.parent = Parent::ground, .attacks = false, .coasts = true, .priority = 50});

}  // namespace footfall

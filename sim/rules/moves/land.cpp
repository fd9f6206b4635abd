#include "sim/rules/moves/deck.hpp"
#include "sim/rules/moves/steering.hpp"

namespace footfall {
namespace {

/// A hard landing, which brings the player to a stop.
struct Land {
    Vec2 first_velocity;
};

void enter(Land& land, Player& player, const TickContext& /*tick*/) {
    land.first_velocity = player.ground_velocity;
}

Transition update(Land& land, Player& player, const TickContext& tick) {
    land.first_velocity = turned_with_deck(land.first_velocity, player, tick);
    const std::uint32_t duration = tick.tuning.land.duration.ticks;
    if (player.state_ticks >= duration) {
        player.ground_velocity = {};
        return stand_or_crouch(player, tick);
    }
    const float remaining = 1 - tick.seconds(player.state_ticks) / tick.seconds(duration);
    player.ground_velocity = land.first_velocity * remaining;
    return stay();
}

}  // namespace

extern const StateRules land_rules = rules_for<Land>({.parent = Parent::ground});

}  // namespace footfall

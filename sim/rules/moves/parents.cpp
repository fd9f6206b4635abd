#include "sim/rules/moves/parents.hpp"

#include "sim/rules/moves/steering.hpp"

namespace footfall {
namespace {

/// A ground state outlasts the ground for a moment, so that stairs and small drops are no fall.
Transition review_ground(const Player& player, const TickContext& tick) {
    return player.air_ticks > tick.tuning.jump.fall_timeout.ticks ? State::fall : stay();
}

Transition review_air(const Player& player, const Movement& movement, const TickContext& tick) {
    if (!player.grounded) {
        return stay();
    }
    return movement.landing_speed > tick.tuning.land.min_speed ? State::land
                                                               : stand_or_crouch(player, tick);
}

}  // namespace

Transition review_parent(Parent parent, const Player& player, const Movement& movement,
                         const TickContext& tick) {
    switch (parent) {
        case Parent::ground:
            return review_ground(player, tick);
        case Parent::air:
            return review_air(player, movement, tick);
        case Parent::cling:
            return player.grounded ? stand_or_crouch(player, tick) : stay();
        case Parent::none:
            break;
    }
    return stay();
}

}  // namespace footfall

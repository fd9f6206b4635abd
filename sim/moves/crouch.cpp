#include "sim/moves/steering.hpp"

namespace footfall {
namespace {

/// Stays as low as the player already is, and creeps until there is room to stand.
struct Crouch {};

Transition update(const Crouch& /*crouch*/, Player& player, const TickContext& tick) {
    if (has_room_to_stand(player, tick)) {
        return gait_state(tick);
    }
    steer(player, tick.tuning.move.crouch_speed, tick);
    return stay();
}

float height(const Crouch& /*crouch*/, const Player& player, const Tuning& /*tuning*/) {
    return player.height;
}

}  // namespace

extern const StateRules crouch_rules = rules_for<Crouch>({.parent = Parent::ground});

}  // namespace footfall

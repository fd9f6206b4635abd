#include "sim/rules/moves/cling.hpp"
#include "sim/rules/moves/grab.hpp"

namespace footfall {
namespace {

/// Held up by the collar. The holder decides where the player is, and for how long.
struct Grabbed {};

void enter(Grabbed& /*grabbed*/, Player& player, const TickContext& /*tick*/) {
    take_hold(player, player.support);
}

Transition update(const Grabbed& /*grabbed*/, Player& /*player*/, const TickContext& /*tick*/) {
    return stay();
}

void leave(const Grabbed& /*grabbed*/, Player& player) {
    player.partner = 0;
}

/// It clutches at the holder's wrists.
Limbs limbs(const Grabbed& /*grabbed*/, const Player& player, const TickContext& tick) {
    Capsule wrists = capsule_of(player, tick.tuning);
    wrists.radius *= 2;
    const Limbs holders = hands_on_collar(wrists, player.yaw);
    return {holders.right, holders.left};
}

}  // namespace

extern const StateRules grabbed_rules =
    rules_for<Grabbed>({.parent = Parent::cling, .attacks = false, .faces_target = false});

}  // namespace footfall

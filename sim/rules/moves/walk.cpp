#include "sim/rules/moves/steering.hpp"

namespace footfall {
namespace {

/// Walking and running, which differ only in speed.
struct Walk {};

Transition update(const Walk& /*walk*/, Player& player, const TickContext& tick) {
    if (gait_state(tick) != player.state) {
        return gait_state(tick);
    }
    steer(player, gait_speed(tick), tick);
    return stay();
}

}  // namespace

extern const StateRules walk_rules = rules_for<Walk>({.parent = Parent::ground, .free = true});
extern const StateRules run_rules = rules_for<Walk>({.parent = Parent::ground, .free = true});

}  // namespace footfall

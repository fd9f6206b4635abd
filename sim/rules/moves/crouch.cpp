#include "sim/collision/overlap.hpp"
#include "sim/math/angle.hpp"
#include "sim/rules/moves/motion.hpp"
#include "sim/rules/moves/steering.hpp"

namespace footfall {
namespace {

/// Creeps, for as long as the player wants to or has no room to stand.
struct Crouch {
    float wanted_height = 0;  ///< 0 to stay as low as the player already is.
};

bool starts(const Crouch& /*crouch*/, const Player& player, const TickContext& tick) {
    return wants_to_crouch(player, tick) && player.grounded &&
           rules_of(player.state, tick.tuning).free;
}

Transition update(Crouch& crouch, Player& player, const TickContext& tick) {
    const bool wanted = wants_to_crouch(player, tick);
    if (!wanted && has_room_to_stand(player, tick)) {
        return gait_state(tick);
    }
    crouch.wanted_height = wanted ? tick.tuning.crouch.height : 0;
    steer(player, tick.tuning.move.crouch_speed, tick);
    return stay();
}

bool is_boxed_in(const Player& player, const TickContext& tick) {
    const float radius = tick.tuning.capsule.radius;
    if (!deepest_contact(tick.mover.vicinity(),
                         {player.position, radius, tick.tuning.capsule.height})) {
        return false;  // Only another player keeps it down.
    }
    for (int yaw = 0; yaw < 360; yaw += 30) {
        Stance trial = stance_of(player, tick.tuning);
        tick.mover.move(trial, with_height(heading(static_cast<float>(yaw)) * (2 * radius), 0));
        if (length(trial.capsule.bottom - player.position) > radius || !trial.footing) {
            return false;
        }
    }
    return true;
}

/// A slide can end in a crevice that it dropped into. Crouching has no jump, so the player would
/// stay there for good.
Transition review(const Crouch& /*crouch*/, const Player& player, const TickContext& tick) {
    const auto period = static_cast<std::uint32_t>(std::round(2 / tick.dt));
    return (player.state_ticks + 1) % period == 0 && is_boxed_in(player, tick) ? State::dead
                                                                               : stay();
}

float height(const Crouch& crouch, const Player& player, const Tuning& /*tuning*/) {
    return crouch.wanted_height > 0 ? crouch.wanted_height : player.height;
}

}  // namespace

extern const StateRules crouch_rules = rules_for<Crouch>({.parent = Parent::ground, .priority = 5});

}  // namespace footfall

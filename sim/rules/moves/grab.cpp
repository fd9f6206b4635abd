#include "sim/rules/moves/grab.hpp"

#include "sim/collision/overlap.hpp"
#include "sim/math/angle.hpp"
#include "sim/rules/moves/machine.hpp"
#include "sim/rules/moves/steering.hpp"

namespace footfall {
namespace {

/// Holds another player up by the collar, and walks and turns slowly with it.
struct Grab {
    float radius = 0;  ///< Of the victim's capsule.
    float height = 0;

    /// Between the two capsules. A wall may take it up before the hold breaks.
    static constexpr float gap = 0.1F;
    /// Of the victim's feet, above the holder's.
    static constexpr float lift = 0.15F;
};

struct Held {
    Capsule capsule;
    Vec2 miss;  ///< From its proper place, where something is in the way.
    bool fits = false;
};

/// The victim is where the holder would get by walking on, so nothing solid is ever between them.
Held held_from(const Stance& holder, float yaw, const Grab& grab, const TickContext& tick) {
    const float touching = holder.capsule.radius + grab.radius;
    const Vec2 arm = heading(yaw) * (touching + Grab::gap);
    Stance stance = holder;
    tick.mover.move(stance, with_height(arm, 0));
    tick.mover.lift(stance, holder.capsule.bottom.y + Grab::lift - stance.capsule.bottom.y);
    const Capsule capsule{stance.capsule.bottom, grab.radius, grab.height};
    const Vec2 way = horizontal(capsule.bottom - holder.capsule.bottom);
    return {capsule, way - arm,
            length(way) > touching - 0.002F && !deepest_contact(tick.mover.vicinity(), capsule)};
}

/// Takes as much of the step and the turn as leaves the victim its place.
void move_as_one(Player& player, float yaw, const Grab& grab, const TickContext& tick) {
    const auto held_after = [&](Vec2 velocity, float new_yaw) {
        Stance stance = stance_of(player, tick.tuning);
        tick.mover.move(stance, with_height(velocity * tick.dt, 0));
        return held_from(stance, new_yaw, grab, tick);
    };
    const Held now = held_after({}, player.yaw);
    const auto take = [&](Vec2 velocity, float new_yaw, const Held& next) {
        // Twice as far, since another player may take half of the gap, and past the crowd's slop.
        const Vec3 way = next.capsule.bottom - now.capsule.bottom;
        Capsule beyond = next.capsule;
        beyond.bottom += way + normalized(way) * 0.005F;
        if (!next.fits || length(next.miss) > std::max(0.002F, length(now.miss)) ||
            !tick.crowd.has_room(tick.index, now.capsule, beyond)) {
            return false;
        }
        player.ground_velocity = velocity;
        player.yaw = new_yaw;
        return true;
    };
    const Held wanted = held_after(player.ground_velocity, yaw);
    if (take(player.ground_velocity, yaw, wanted)) {
        return;
    }
    const Vec2 sliding =
        shortened(player.ground_velocity + wanted.miss / tick.dt, tick.tuning.grab.speed);
    for (const auto& [velocity, new_yaw] :
         {std::pair{sliding, yaw}, {sliding, player.yaw}, {Vec2{}, yaw}}) {
        if (take(velocity, new_yaw, held_after(velocity, new_yaw))) {
            return;
        }
    }
    player.ground_velocity = {};
}

Transition update(const Grab& grab, Player& player, const TickContext& tick) {
    const GrabTuning& tuning = tick.tuning.grab;
    player.attack_wait = tuning.cooldown.ticks + 1;
    if (player.state_ticks >= tuning.duration.ticks) {
        return stand_or_crouch(player, tick);
    }
    approach(player, tick.intent.move * tuning.speed, tick);
    const float most = tuning.turn_speed * tick.dt;
    const float turn = std::clamp(wrapped(tick.intent.look_yaw - player.yaw), -most, most);
    move_as_one(player, wrapped(player.yaw + turn), grab, tick);
    return stay();
}

void leave(const Grab& /*grab*/, Player& player) {
    player.partner = 0;
}

Limbs limbs(const Grab& grab, const Player& player, const TickContext& tick) {
    const Held held = held_from(stance_of(player, tick.tuning), player.yaw, grab, tick);
    return hands_on_collar(held.capsule, player.yaw + 180);
}

}  // namespace

std::optional<Capsule> place_for_victim(const Player& holder, float yaw,
                                        const CapsuleTuning& victim, const TickContext& tick) {
    const Held held =
        held_from(stance_of(holder, tick.tuning), yaw, {victim.radius, victim.height}, tick);
    return held.fits ? std::optional{held.capsule} : std::nullopt;
}

void begin_hold(Player& holder, PlayerId victim, const CapsuleTuning& build,
                const TickContext& tick) {
    change_state(holder, State::grab, tick);
    store_state(Grab{build.radius, build.height}, holder);
    holder.partner = victim;
    holder.ground_velocity = {};
    holder.push = {};
}

Limbs hands_on_collar(const Capsule& capsule, float yaw) {
    const Vec2 facing = heading(yaw);
    const Vec3 collar =
        capsule.bottom + with_height(facing * (0.4F * capsule.radius), 0.8F * capsule.height);
    const Vec3 aside = with_height(to_the_right(facing) * (0.2F * capsule.radius), 0);
    return {{collar + aside, 1}, {collar - aside, 1}};
}

extern const StateRules grab_rules =
    rules_for<Grab>({.parent = Parent::ground, .attacks = false, .faces_target = false});

}  // namespace footfall

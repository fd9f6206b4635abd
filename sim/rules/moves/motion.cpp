#include "sim/rules/moves/motion.hpp"

#include "sim/rules/moves/deck.hpp"
#include "sim/rules/moves/scripted.hpp"
#include "sim/rules/moves/steering.hpp"

namespace footfall {
namespace {

/// Returns how far outside forces take the player in this tick, as a velocity, and fades them.
Vec2 spend_push(Player& player, const TickContext& tick) {
    if (player.push == Vec2{}) {
        return {};
    }
    // The exact integral, so that a knock-back carries as far at every tick rate.
    const Rate& drag = tick.tuning.move.drag;
    const Vec2 spent = player.push * drag.per_tick;
    player.push = length_squared(player.push) < square(0.005F) ? Vec2{} : player.push - spent;
    return spent / (drag.per_second * tick.dt);
}

float fall_limit(const Player& player, const Tuning& tuning) {
    if (is_scripted(player.state) && traits_of(player.state, tuning).fastest_fall > 0) {
        return traits_of(player.state, tuning).fastest_fall;
    }
    const auto fastest_fall = rules_of(player.state).fastest_fall;
    return fastest_fall != nullptr ? fastest_fall(tuning) : tuning.jump.terminal_speed;
}

/// Returns the height gained in this tick, on the exact parabola, and updates the speed.
float apply_gravity(Player& player, const TickContext& tick) {
    const float limit = fall_limit(player, tick.tuning);
    const float before = std::max(player.rise_speed, -limit);
    const float share =
        is_scripted(player.state) ? traits_of(player.state, tick.tuning).gravity : 1;
    player.rise_speed = std::max(before - share * tick.tuning.jump.gravity * tick.dt, -limit);
    return (before + player.rise_speed) / 2 * tick.dt;
}

/// A fall that a slope or an edge turns aside gains the speed of the height that it really loses.
/// It always gains a little, so that no player stays balanced on a crown.
float slowed_fall(float before, float after, float headway) {
    constexpr float least_gain = 0.1F;
    const float start = std::min(before, 0.0F);
    return after < start ? start + (after - start) * std::max(headway, least_gain) : after;
}

/// The legs come down again as fast as they were drawn up.
void release_tuck(Player& player, const TickContext& tick) {
    const auto& jump = tick.tuning.jump;
    const float share = tick.dt * std::sqrt(jump.gravity / std::max(2 * jump.height, 0.01F));
    tuck_to(player, std::max(0.0F, player.tuck - jump.tuck * share), tick);
}

/// A flight ends against where a platform was when the tick began, and the platform has yet to
/// move. This allows for that move, and returns the platform's upward speed.
float meet_platform(Stance& stance, float end_height, const TickContext& tick) {
    Vicinity& vicinity = tick.mover.vicinity();
    const BodyId body = stance.footing->body;
    const Vec3 travel = vicinity.solids().coming_travel(body, stance.capsule.bottom);
    if (travel.y < 0 && stance.capsule.bottom.y + travel.y < end_height) {
        // It sinks away before the capsule gets there.
        stance.footing.reset();
        vicinity.ignore(body);
        tick.mover.move(stance, upward(std::min(0.0F, end_height - stance.capsule.bottom.y)));
        vicinity.ignore(0);
    } else if (horizontal(travel) != Vec2{}) {
        // It will carry the capsule for this tick, which the capsule has already flown.
        tick.mover.move(stance, -travel);
    }
    return stance.footing && stance.footing->body == body ? travel.y / tick.dt : 0;
}

void touch_down(Player& player, float speed, const TickContext& tick) {
    // A drop within the grace time is a step down, not a landing.
    if (rules_of(player.state, tick.tuning).parent == Parent::air ||
        player.air_ticks > tick.tuning.jump.fall_timeout.ticks) {
        player.jump_wait = tick.tuning.jump.cooldown.ticks;
        tick.announce(EventType::land, player);
        tick.events.back().amount = speed;
    }
    if (player.support == 0) {
        player.push += player.carried;
    }
    player.carried = {};
    player.rise_speed = 0;
    player.tuck = 0;
    player.wall_normal = {};
    player.last_wall = {};
    player.air_jumps = 0;
}

}  // namespace

Stance stance_of(const Player& player, const Tuning& tuning) {
    Stance stance{capsule_of(player, tuning)};
    if (player.grounded) {
        stance.footing = Footing{player.ground_normal, player.floor_height, player.support};
    }
    return stance;
}

void adopt(Player& player, const Stance& stance) {
    const Footing footing = stance.footing.value_or(Footing{});
    player.position = stance.capsule.bottom;
    player.grounded = stance.footing.has_value();
    player.ground_normal = footing.normal;
    player.floor_height = footing.floor_height;
    player.support = footing.body;
}

void leave_ground(Player& player, BodyId support, const TickContext& tick) {
    const Vec3 platform = depart_from(player, support, tick);
    player.carried = horizontal(platform);
    player.rise_speed = platform.y;
}

void fit_capsule(Player& player, const TickContext& tick) {
    const CapsuleTuning& capsule = tick.tuning.capsule;
    const StateRules& rules = rules_of(player.state, tick.tuning);
    const float asked =
        rules.height != nullptr ? rules.height(player, tick.tuning) : capsule.height - player.tuck;
    const float wanted = std::clamp(asked, 2 * capsule.radius, capsule.height);
    if (wanted <= player.height ||
        can_grow(player, {player.position, capsule.radius, wanted}, tick)) {
        player.height = wanted;
    }
}

Movement move_player(Player& player, const TickContext& tick) {
    if (player.tuck > 0 && player.rise_speed <= 0) {
        release_tuck(player, tick);
    }
    fit_capsule(player, tick);
    if (rules_of(player.state).parent == Parent::cling) {
        player.push = {};
        return {};
    }

    if (!player.grounded) {
        choose_frame(player, tick);
    }

    Movement movement;
    movement.wanted_velocity =
        player.ground_velocity + drift_of(player, tick) + spend_push(player, tick);
    const bool was_grounded = player.grounded;
    const BodyId old_support = player.support;
    const float old_height = player.position.y;
    const float old_rise = player.rise_speed;
    Stance stance = stance_of(player, tick.tuning);
    const float climb = was_grounded ? 0 : apply_gravity(player, tick);
    Vec3 way = with_height(movement.wanted_velocity * tick.dt, climb);
    if (player.state != State::dead) {
        if (old_support == loose_wedge) {
            tick.mover.lift(stance, tick.crowd.depth_in_bearers(tick.index));
        }
        way = tick.crowd.hem_in(tick.index, stance, way, tick.mover.company());
    }
    movement.bumps = tick.mover.move(stance, way);
    const bool lands_without_deck = !was_grounded && stance.footing && player.deck == 0;
    const float floor_speed =
        lands_without_deck ? meet_platform(stance, old_height + climb, tick) : 0;
    adopt(player, stance);

    if (movement.bumps.ceiling) {
        player.rise_speed = 0;
    } else if (movement.bumps.headway < 1) {
        player.rise_speed = slowed_fall(old_rise, player.rise_speed, movement.bumps.headway);
    }
    if (was_grounded && !player.grounded) {
        leave_ground(player, old_support, tick);
    } else if (!was_grounded && player.grounded) {
        // The speed at the moment of touching, which does not depend on the tick rate.
        const float drop = std::max(0.0F, old_height - player.position.y);
        const float speed = std::sqrt(square(old_rise) + 2 * tick.tuning.jump.gravity * drop);
        movement.landing_speed =
            std::max(0.0F, std::min(speed, fall_limit(player, tick.tuning)) + floor_speed);
        touch_down(player, movement.landing_speed, tick);
    }
    if (player.grounded && (player.deck != 0 || player.support != old_support)) {
        stand_on_deck(player, old_support, tick);
    }
    player.air_ticks = player.grounded ? 0 : player.air_ticks + 1;
    return movement;
}

}  // namespace footfall

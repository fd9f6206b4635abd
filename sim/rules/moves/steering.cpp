#include "sim/rules/moves/steering.hpp"

#include "sim/collision/overlap.hpp"
#include "sim/math/angle.hpp"
#include "sim/rules/moves/deck.hpp"
#include "sim/rules/moves/traction.hpp"

namespace footfall {
namespace {

// Easing never arrives by itself, and a player that never comes to rest is never free of cost.
constexpr float arrived_speed = 0.001F;
constexpr float arrived_degrees = 0.01F;

float control(const Player& player, const TickContext& tick) {
    return player.grounded ? 1.0F : tick.tuning.move.air_control;
}

}  // namespace

float gait_speed(const TickContext& tick) {
    return tick.intent.run ? tick.tuning.move.run_speed : tick.tuning.move.walk_speed;
}

void approach(Player& player, Vec2 wanted, const TickContext& tick) {
    const Traction traction = traction_of(player, tick);
    wanted = wanted * traction.speed;
    const Vec2 gap = wanted - player.ground_velocity;
    const float share = traction.response * control(player, tick);
    player.ground_velocity =
        length_squared(gap) < square(arrived_speed) ? wanted : player.ground_velocity + gap * share;
}

void turn_toward(Player& player, Vec2 direction, const TickContext& tick) {
    if (direction == Vec2{} || player.target != 0) {
        return;
    }
    const float goal = yaw_of(direction);
    const float gap = wrapped(goal - player.yaw);
    const float share = tick.tuning.move.turn_rate.per_tick * control(player, tick);
    player.yaw = wrapped(std::fabs(gap) < arrived_degrees ? goal : player.yaw + gap * share);
}

void steer(Player& player, float speed, const TickContext& tick) {
    approach(player, tick.intent.move * speed, tick);
    turn_toward(player, tick.intent.move, tick);
}

void take_off(Player& player, float height, const TickContext& tick) {
    const Vec3 platform = depart_from(player, player.support, tick);
    player.rise_speed = std::sqrt(2 * tick.tuning.jump.gravity * height) + platform.y;
    player.carried += horizontal(platform);
    player.grounded = false;
    player.ground_normal = {};
    player.support = 0;
    tick.announce(EventType::jump, player);
}

bool can_grow(const Player& player, const Capsule& grown_capsule, const TickContext& tick) {
    return !deepest_contact(tick.mover.vicinity(), grown_capsule) &&
           tick.crowd.has_room(tick.index, capsule_of(player, tick.tuning), grown_capsule);
}

void tuck_to(Player& player, float tuck, const TickContext& tick) {
    const float radius = tick.tuning.capsule.radius;
    const float lift = std::min(tuck - player.tuck, player.height - 2 * radius);
    const Capsule tucked{player.position + upward(lift), radius, player.height - lift};
    if (lift >= 0 || can_grow(player, tucked, tick)) {
        player.position = tucked.bottom;
        player.height = std::min(tucked.height, tick.tuning.capsule.height);
        player.tuck = std::max(0.0F, player.tuck + lift);
    }
}

State gait_state(const TickContext& tick) {
    if (!tick.intent.moves()) {
        return State::idle;
    }
    return tick.intent.run ? State::run : State::walk;
}

bool has_room_to_stand(const Player& player, const TickContext& tick) {
    const CapsuleTuning& capsule = tick.tuning.capsule;
    return player.height >= capsule.height ||
           can_grow(player, {player.position, capsule.radius, capsule.height}, tick);
}

State stand_or_crouch(const Player& player, const TickContext& tick) {
    if (!player.grounded) {
        return State::fall;
    }
    return !wants_to_crouch(player, tick) && has_room_to_stand(player, tick) ? gait_state(tick)
                                                                             : State::crouch;
}

bool is_free(const Player& player, const TickContext& tick) {
    return rules_of(player.state, tick.tuning).free ||
           (player.state == State::crouch && wants_to_crouch(player, tick) &&
            has_room_to_stand(player, tick));
}

Direction side_of(Vec2 direction, float yaw) {
    const Vec2 facing = heading(yaw);
    const float ahead = dot(normalized(direction, facing), facing);
    if (std::fabs(ahead) >= 0.707F) {
        return ahead > 0 ? Direction::front : Direction::back;
    }
    return cross(facing, direction) > 0 ? Direction::right : Direction::left;
}

}  // namespace footfall

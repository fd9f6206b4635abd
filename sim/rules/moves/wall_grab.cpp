#include "sim/math/angle.hpp"
#include "sim/rules/moves/deck.hpp"
#include "sim/rules/moves/steering.hpp"

namespace footfall {
namespace {

/// Falling while pushing into a wall, which slows the fall.
struct WallGrab {
    float distance = 0;  ///< From the capsule's axis to the wall, at the height of the hands.
};

struct Wall {
    Vec2 normal;
    float distance = 0;
    BodyId body = 0;
};

float grip_height(const Player& player, const Tuning& tuning) {
    return player.height - tuning.capsule.radius;
}

/// The upright wall, if any, that the player touches and pushes into at 30 degrees or more.
std::optional<Wall> wall_ahead(const Player& player, const TickContext& tick) {
    const float touching = tick.tuning.capsule.radius + 0.05F;
    const Vec3 from = player.position + upward(grip_height(player, tick.tuning));
    const Vec3 way = with_height(normalized(tick.intent.move) * (2 * touching), 0);
    const std::optional<Hit> hit = tick.mover.vicinity().raycast(from, from + way);
    if (!hit || std::fabs(hit->normal.y) > 0.3F) {
        return std::nullopt;
    }
    const Vec2 normal = normalized(horizontal(hit->normal));
    const float closing = -dot(horizontal(way), normal);
    if (closing < touching || closing * hit->fraction > touching) {
        return std::nullopt;
    }
    return Wall{normal, closing * hit->fraction, hit->body};
}

bool starts(const WallGrab& /*grab*/, const Player& player, const TickContext& tick) {
    return player.state == State::fall && tick.tuning.wall.enabled != 0 && player.rise_speed <= 0 &&
           player.grip_wait == 0 && wall_ahead(player, tick);
}

Transition update(WallGrab& grab, Player& player, const TickContext& tick) {
    const std::optional<Wall> wall = wall_ahead(player, tick);
    if (!wall) {
        return State::fall;
    }
    grab.distance = wall->distance;
    player.wall_normal = wall->normal;
    player.ground_velocity = {};
    keep_pace_with(player, wall->body, tick);
    if (player.target == 0) {
        player.yaw = wrapped(yaw_of(-wall->normal));
    }
    return stay();
}

float fastest_fall(const WallGrab& /*grab*/, const Tuning& tuning) {
    return std::min(tuning.wall.slide_speed, tuning.jump.terminal_speed);
}

Limbs limbs(const WallGrab& grab, const Player& player, const TickContext& tick) {
    const Tuning& tuning = tick.tuning;
    const Vec3 between = player.position + with_height(player.wall_normal * -grab.distance,
                                                       grip_height(player, tuning));
    const Vec3 aside = with_height(to_the_right(-player.wall_normal) * tuning.combat.hand_right, 0);
    return {{between - aside, 1}, {between + aside, 1}};
}

}  // namespace

extern const StateRules wall_grab_rules =
    rules_for<WallGrab>({.parent = Parent::air, .attacks = false, .priority = 10});

}  // namespace footfall

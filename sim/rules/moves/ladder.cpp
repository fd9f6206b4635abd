#include "sim/collision/ladders.hpp"
#include "sim/collision/overlap.hpp"
#include "sim/math/angle.hpp"
#include "sim/rules/moves/cling.hpp"

namespace footfall {
namespace {

/// Climbs a ladder's face, and crosses its top to and from the floor there.
struct Climb {
    float index = 0;  ///< Into the level's ladders.
    float right = 0;  ///< Of the ladder's middle.
    /// The feet's height in rungs, while they move. At rest it goes on to a whole number, at which
    /// all four limbs are on rungs.
    float cycle = 0;
};

/// How far from the line of the climb a player who pushes into a ladder takes hold of it.
constexpr float catching_distance = 0.12F;
/// The share of the capsule's height that may hang below a ladder's foot.
constexpr float overhang = 0.6F;

/// A player's place relative to a ladder.
struct Spot {
    float up = 0;  ///< The feet, above the ladder's foot.
    Vec2 to_line;  ///< From the capsule's axis to where it should be at that height.
    float in = 0;  ///< How far the axis is past that place, toward the ladder.
};

Spot spot_on(const PlacedLadder& ladder, float right, const Capsule& capsule) {
    const float up = capsule.bottom.y - ladder.foot.y;
    // The feet are nearest a ladder that leans away, and the head one that overhangs.
    const float lean = dot(horizontal(ladder.lean), ladder.facing);
    const float nearest = up + (lean >= 0 ? capsule.radius : capsule.height - capsule.radius);
    const float clearance = capsule.radius * length(Vec2{1, lean}) + cling_gap;
    const Vec3 face = ladder.at(std::clamp(nearest, 0.0F, ladder.height), right);
    const Vec2 to_line = horizontal(face - capsule.bottom) - ladder.facing * clearance;
    return {up, to_line, -dot(to_line, ladder.facing)};
}

/// Pushing into the ladder is up, and pulling away is down. Within 30 degrees of sideways, neither.
float effort_on(const PlacedLadder& ladder, const TickContext& tick) {
    const float stick = length(tick.intent.move);
    const float push = dot(tick.intent.move, ladder.facing);
    return std::fabs(push) > stick / 2 ? std::copysign(stick, push) : 0;
}

/// How far past the line of the climb a player has left the ladder for the floor at its top.
float crossing_length(const Tuning& tuning) {
    return 1.5F * tuning.capsule.radius + cling_gap;
}

bool pushes_into(const PlacedLadder& ladder, const Spot& spot, const Player& player,
                 const TickContext& tick) {
    const CapsuleTuning& capsule = tick.tuning.capsule;
    if (spot.up < -overhang * player.height || spot.up > ladder.height - capsule.step_height ||
        spot.in < -catching_distance || spot.in > capsule.radius) {
        return false;
    }
    // Not through a thin wall that the ladder stands behind.
    const float up = std::clamp(spot.up + player.height / 2, 0.0F, ladder.height);
    const Vec3 face = ladder.at(up, 0) - with_height(ladder.facing * (cling_gap / 2), 0);
    return !tick.mover.vicinity().raycast(player.position + upward(player.height / 2), face);
}

bool walks_off_onto(const PlacedLadder& ladder, const Spot& spot, const Player& player,
                    const TickContext& tick) {
    const CapsuleTuning& capsule = tick.tuning.capsule;
    const float above = spot.up - ladder.height;
    if (!rules_of(player.state, tick.tuning).free || above < -capsule.radius / 2 ||
        above > capsule.step_height + cling_gap || spot.in < 0 ||
        spot.in > crossing_length(tick.tuning)) {
        return false;
    }
    // The side that stands against a wall has the floor before it, and no way down.
    const Vec3 below = with_height(spot.to_line, -above - capsule.radius);
    return !deepest_contact(tick.mover.vicinity(),
                            {player.position + below, capsule.radius, player.height});
}

std::optional<Climb> climb_ahead(const Player& player, const TickContext& tick) {
    const Solids& solids = tick.mover.vicinity().solids();
    const std::vector<Ladder>& ladders = solids.level().ladders;
    const Capsule capsule = capsule_of(player, tick.tuning);
    for (std::size_t i = 0; i < ladders.size(); ++i) {
        if (!may_be_near(solids, ladders[i], player.position, capsule.height + capsule.radius)) {
            continue;
        }
        const PlacedLadder ladder = placed_ladder(solids, ladders[i]);
        const float right = cross(spot_on(ladder, 0, capsule).to_line, ladder.facing);
        const float effort = effort_on(ladder, tick);
        if (effort == 0 || std::fabs(right) > (ladder.width + capsule.radius) / 2) {
            continue;
        }
        // It centres the climber, unless it is as wide as a net.
        const float room = std::max(0.0F, ladder.width / 2 - 2 * hand_spread(tick.tuning));
        const float kept = std::clamp(right, -room, room);
        const Spot spot = spot_on(ladder, kept, capsule);
        if (effort > 0 ? pushes_into(ladder, spot, player, tick)
                       : walks_off_onto(ladder, spot, player, tick)) {
            return Climb{static_cast<float>(i), kept, spot.up / tick.tuning.ladder.rung};
        }
    }
    return std::nullopt;
}

/// Nothing if the level has changed under the player.
std::optional<PlacedLadder> ladder_of(const Climb& climb, const TickContext& tick) {
    const Solids& solids = tick.mover.vicinity().solids();
    const std::vector<Ladder>& ladders = solids.level().ladders;
    if (climb.index < 0 || climb.index >= static_cast<float>(ladders.size())) {
        return std::nullopt;
    }
    return placed_ladder(solids, ladders[static_cast<std::size_t>(climb.index)]);
}

bool starts(const Climb& /*climb*/, const Player& player, const TickContext& tick) {
    if (tick.tuning.ladder.enabled == 0) {
        return false;
    }
    const bool walks = rules_of(player.state, tick.tuning).free && tick.intent.moves() &&
                       !asks_to_drop(player, tick);
    return (walks || reaches_out(player, tick)) && climb_ahead(player, tick);
}

void enter(Climb& climb, Player& player, const TickContext& tick) {
    climb = climb_ahead(player, tick).value_or(Climb{.index = -1});
    take_hold(player, ladder_of(climb, tick).value_or(PlacedLadder{}).body);
}

/// In or out over the top. Where the floor is a step above the ladder's end, the player rises on.
void cross_top(Player& player, const PlacedLadder& ladder, const Spot& spot, float distance,
               const TickContext& tick) {
    const Vec2 way =
        distance > 0 ? ladder.facing * distance : shortened(spot.to_line, std::fabs(distance));
    const Vec3 start = player.position;
    const Vec3 end = after_climbing(player, with_height(way, 0), tick).capsule.bottom;
    const bool blocked = dot(horizontal(end - start), way) < length_squared(way) / 2;
    const float headroom = ladder.height + tick.tuning.capsule.step_height + cling_gap - spot.up;
    const Vec3 rise = upward(std::clamp(headroom, 0.0F, std::fabs(distance)));
    player.position = blocked ? after_climbing(player, rise, tick).capsule.bottom : end;

    const float needed = blocked ? tick.tuning.capsule.radius : crossing_length(tick.tuning);
    if (distance > 0 &&
        spot.in + dot(horizontal(player.position - start), ladder.facing) > needed) {
        step_off(player, tick);
    }
}

void climb_face(Player& player, const Climb& climb, const PlacedLadder& ladder, float rise,
                const TickContext& tick) {
    Capsule risen = capsule_of(player, tick.tuning);
    risen.bottom.y += rise;
    const Vec2 to_line = spot_on(ladder, climb.right, risen).to_line;
    const Vec2 sideways = length(to_line) < 0.002F
                              ? Vec2{}
                              : shortened(to_line, 2 * tick.tuning.ladder.speed * tick.dt);
    const Stance stance = after_climbing(player, with_height(sideways, rise), tick);
    player.position = stance.capsule.bottom;
    if (stance.footing && rise < 0) {
        adopt(player, stance);
    }
}

void turn_to(Player& player, const PlacedLadder& ladder, const TickContext& tick) {
    const float gap = wrapped(yaw_of(ladder.facing) - player.yaw);
    if (std::fabs(gap) > 0.1F) {
        player.yaw = wrapped(player.yaw + gap * tick.tuning.move.turn_rate.per_tick);
    }
    // A jump kicks off from it, as from a wall.
    player.wall_normal = -ladder.facing;
}

/// It may run ahead of the feet or behind them, to catch up after a rest.
void advance_cycle(Climb& climb, float up, bool moves, const TickContext& tick) {
    const LadderTuning& ladder = tick.tuning.ladder;
    const float goal = moves ? up / ladder.rung : std::round(up / ladder.rung);
    const float most = 2 * ladder.speed * tick.dt / ladder.rung;
    climb.cycle = std::clamp(goal, climb.cycle - most, climb.cycle + most);
}

bool has_come_off(const PlacedLadder& ladder, const Spot& spot, const Player& player,
                  const Tuning& tuning) {
    const float farthest = crossing_length(tuning) + tuning.capsule.radius;
    return spot.up < -overhang * player.height || spot.up > ladder.height + player.height / 2 ||
           length(spot.to_line) > farthest;
}

Transition update(Climb& climb, Player& player, const TickContext& tick) {
    const std::optional<PlacedLadder> ladder = ladder_of(climb, tick);
    if (!ladder || asks_to_drop(player, tick)) {
        return State::fall;
    }
    const Spot spot = spot_on(*ladder, climb.right, capsule_of(player, tick.tuning));
    if (has_come_off(*ladder, spot, player, tick.tuning)) {
        return State::fall;
    }
    turn_to(player, *ladder, tick);

    const float distance = effort_on(*ladder, tick) * tick.tuning.ladder.speed * tick.dt;
    const float to_top = ladder->height + cling_gap - spot.up;
    const bool over_top = spot.in > cling_gap && to_top < tick.tuning.capsule.radius;
    const float old_height = player.position.y;
    if (over_top || (distance > 0 && to_top < cling_gap / 2)) {
        cross_top(player, *ladder, spot, distance, tick);
    } else {
        climb_face(player, climb, *ladder, std::min(distance, std::max(0.0F, to_top)), tick);
    }
    advance_cycle(climb, player.position.y - ladder->foot.y, player.position.y != old_height, tick);
    if (player.grounded) {
        player.ground_velocity = tick.intent.move * tick.tuning.move.walk_speed;
    }
    return stay();
}

void leave(const Climb& /*climb*/, Player& player) {
    if (player.grounded) {
        player.wall_normal = {};
    }
}

/// The rung of a limb that has the even ones, with a fraction while it goes to the next but one.
float rung_at(float cycle) {
    const float last = 2 * std::floor(cycle / 2);
    const float swing = std::clamp((cycle - last - 0.15F) / 0.7F, 0.0F, 1.0F);
    return last + 2 * swing * swing * (3 - 2 * swing);
}

/// Each hand moves with the opposite foot.
Limbs limbs(const Climb& climb, const Player& player, const TickContext& tick) {
    const std::optional<PlacedLadder> ladder = ladder_of(climb, tick);
    if (!ladder) {
        return {};
    }
    const Tuning& tuning = tick.tuning;
    const float spacing = tuning.ladder.rung;
    const float last_rung = std::floor((ladder->height + cling_gap) / spacing);
    const float arm_rungs = std::round(0.7F * tuning.capsule.height / spacing);
    const auto hand = [&](float rung, float side) {
        const float spread = std::min(hand_spread(tuning), ladder->width / 2);
        const float up = std::clamp(rung + arm_rungs, 0.0F, last_rung) * spacing;
        const Vec3 target = ladder->at(up, climb.right + side * spread);
        return Hand{target, grip_weight(target.y - player.position.y, tuning)};
    };
    const auto foot = [&](float rung, float side) {
        const float held = std::clamp(rung, 0.0F, last_rung);
        const Vec3 sole = ladder->at(held * spacing, climb.right + side * tuning.ik.stance);
        return FootPlace{sole + upward(tuning.ik.ankle), held == std::floor(held)};
    };
    const float even = rung_at(climb.cycle);
    const float odd = rung_at(climb.cycle - 1) + 1;
    Limbs placed{hand(odd, -1), hand(even, 1)};
    // The legs of one who has caught the lowest rungs dangle.
    if (climb.cycle > -1) {
        placed.feet = {{foot(even, -1), foot(odd, 1)}};
    }
    return placed;
}

}  // namespace

extern const StateRules ladder_rules = rules_for<Climb>(
    {.parent = Parent::cling, .attacks = false, .faces_target = false, .priority = 16});

}  // namespace footfall

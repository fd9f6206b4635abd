#include "sim/rules/moves/deck.hpp"

#include "sim/math/angle.hpp"

namespace footfall {
namespace {

/// How far past its rim a deck is still a player's frame. That is room for a late jump, and
/// changes no flight, unless the deck turns.
constexpr float straight_deck_margin = 1;
constexpr float turning_deck_margin = 0.1F;
/// An obstacle whose normal is more upright than this ends or bends a rise or a fall.
constexpr float not_a_wall = 0.3F;

const Solids& solids_of(const TickContext& tick) {
    return tick.mover.vicinity().solids();
}

bool has_frames(const TickContext& tick) {
    return tick.tuning.rules.has(Correction::platform_frame);
}

bool is_under_way(const Solids& solids, BodyId body) {
    return solids.is_platform(body) &&
           solids.platform_pose(body, true) != solids.platform_pose(body, false);
}

/// Of a platform's centre, in the coming tick.
Vec3 centre_velocity(BodyId deck, const TickContext& tick) {
    const Solids& solids = solids_of(tick);
    return (solids.platform_pose(deck, true).position -
            solids.platform_pose(deck, false).position) /
           tick.dt;
}

/// What a platform's turning adds to that at a point.
Vec2 rim_velocity(BodyId deck, Vec3 point, const TickContext& tick) {
    return horizontal(solids_of(tick).coming_travel(deck, point) / tick.dt -
                      centre_velocity(deck, tick));
}

void board(Player& player, BodyId deck, const TickContext& tick) {
    player.deck = deck;
    player.carried -= rim_velocity(deck, player.position, tick);
    player.carried_rise = centre_velocity(deck, tick).y;
    player.rise_speed -= player.carried_rise;
}

void leave_deck(Player& player, const TickContext& tick) {
    // A world from a file may name any deck.
    if (solids_of(tick).is_platform(player.deck)) {
        player.carried += rim_velocity(player.deck, player.position, tick);
    }
    player.rise_speed += std::exchange(player.carried_rise, 0.0F);
    player.deck = 0;
}

bool is_over(const Player& player, BodyId deck, const TickContext& tick) {
    const Solids& solids = solids_of(tick);
    const Body& body = *solids.find(deck);
    const bool turns = solids.coming_turn(deck) != 0;
    const float margin = turns ? turning_deck_margin : straight_deck_margin;
    const float radius = tick.tuning.capsule.radius + margin;
    const float top = player.position.y + player.height + margin;
    const float bottom = std::min(player.position.y, body.bounds().min.y) - radius;
    const Capsule column{with_height(horizontal(player.position), bottom), radius,
                         std::max(top - bottom, 2 * radius)};
    const Box box = bounds_of(column);
    const auto meets = [&](std::uint32_t index) {
        const Triangle& triangle = body.triangle(index);
        return overlaps(box, bounds_of(triangle)) && contact_with(triangle, column, 0);
    };
    return overlaps(box, body.bounds()) && (!turns || std::ranges::any_of(body.around(box), meets));
}

/// Two velocities that take a player to the same place in a tick, to within rounding.
bool are_alike(Vec3 a, Vec3 b, const Player& player, const TickContext& tick) {
    return length(a - b) * tick.dt <= slop_at(player.position);
}

/// About how far the player will fly in this tick, as seen from a platform.
Vec3 way_relative_to(const Player& player, BodyId deck, const TickContext& tick) {
    const float rise =
        player.rise_speed + player.carried_rise - tick.tuning.jump.gravity * tick.dt / 2;
    const Vec3 velocity = with_height(player.ground_velocity + player.push + player.carried, rise);
    return deck == player.deck
               ? (velocity - centre_velocity(deck, tick)) * tick.dt
               : velocity * tick.dt - solids_of(tick).coming_travel(deck, player.position);
}

/// Whether a floor or a ceiling of a body that `counts` accepts is on that way.
bool meets_on(Vec3 way, const Player& player, const TickContext& tick, auto counts) {
    Stance trial{capsule_of(player, tick.tuning)};
    tick.mover.move(trial, way);
    return (trial.footing && counts(trial.footing->body)) ||
           std::ranges::any_of(tick.mover.obstacles(), [&](const Contact& obstacle) {
               return std::fabs(obstacle.normal.y) > not_a_wall && counts(obstacle.body);
           });
}

bool may_keep_deck(const Player& player, const TickContext& tick) {
    const Solids& solids = solids_of(tick);
    const BodyId deck = player.deck;
    if (!is_under_way(solids, deck) ||
        !are_alike(with_height(player.carried, player.carried_rise), centre_velocity(deck, tick),
                   player, tick) ||
        !is_over(player, deck, tick)) {
        return false;
    }
    const Vec3 velocity = solids.coming_travel(deck, player.position) / tick.dt;
    // Props above a deck are taken to ride on it.
    const auto moves_otherwise = [&](BodyId body) {
        return (body == 0 || solids.is_platform(body)) &&
               !are_alike(solids.coming_travel(body, player.position) / tick.dt, velocity, player,
                          tick);
    };
    return !meets_on(way_relative_to(player, deck, tick), player, tick, moves_otherwise);
}

BodyId platform_to_meet(const Player& player, const TickContext& tick) {
    const Solids& solids = solids_of(tick);
    const Box box = bounds_of(capsule_of(player, tick.tuning));
    const Box lookout = grown(box, platform_lookout + std::fabs(player.rise_speed) * tick.dt);
    for (BodyId id = 1; solids.is_platform(id); ++id) {
        const Box& bounds = solids.find(id)->bounds();
        if (!overlaps(lookout, bounds) || !is_under_way(solids, id)) {
            continue;
        }
        const Vec3 way = way_relative_to(player, id, tick);
        if (overlaps(grown(box, length(way)), bounds) &&
            meets_on(way, player, tick, [&](BodyId body) { return body == id; })) {
            return id;
        }
    }
    return 0;
}

/// The platform beneath a player whose prop has just taken it about as far as that platform went.
BodyId platform_under_prop(const Player& player, Vec3 carried, const TickContext& tick) {
    const Solids& solids = solids_of(tick);
    for (BodyId id = 1; carried != Vec3{} && solids.is_platform(id); ++id) {
        const Body& body = *solids.find(id);
        const Vec3 way = travel(player.position, body.last_pose(), body.pose());
        if (length(way - carried) < length(way) / 2 && is_over(player, id, tick)) {
            return id;
        }
    }
    return 0;
}

Vec2 turned_by(Vec2 direction, SinCos turn) {
    return horizontal(turned(with_height(direction, 0), turn));
}

}  // namespace

Vec3 depart_from(Player& player, BodyId support, const TickContext& tick) {
    const Solids& solids = solids_of(tick);
    if (has_frames(tick) && support != 0) {
        const BodyId deck = solids.is_platform(support) ? support : player.deck;
        player.deck = is_under_way(solids, deck) ? deck : 0;
        if (player.deck != 0) {
            const Vec3 velocity = centre_velocity(deck, tick);
            player.carried_rise = velocity.y;
            return with_height(horizontal(velocity), 0);
        }
    }
    return solids.coming_travel(support, player.position) / tick.dt;
}

void choose_frame(Player& player, const TickContext& tick) {
    if (player.deck != 0) {
        if (may_keep_deck(player, tick)) {
            const Vec3 velocity = centre_velocity(player.deck, tick);
            player.carried = horizontal(velocity);
            player.carried_rise = velocity.y;
            return;
        }
        leave_deck(player, tick);
    }
    if (const BodyId deck = has_frames(tick) ? platform_to_meet(player, tick) : 0; deck != 0) {
        board(player, deck, tick);
    }
}

Vec2 drift_of(const Player& player, const TickContext& tick) {
    return player.deck == 0 || player.grounded
               ? player.carried
               : player.carried - horizontal(centre_velocity(player.deck, tick));
}

void keep_pace_with(Player& player, BodyId body, const TickContext& tick) {
    const Solids& solids = solids_of(tick);
    const BodyId held = solids.prop_index(body) ? player.deck : body;
    const BodyId deck = has_frames(tick) && is_under_way(solids, held) ? held : 0;
    if (player.deck != 0 && player.deck != deck) {
        leave_deck(player, tick);
    }
    if (deck == 0) {
        player.carried = {};
        return;
    }
    if (player.deck == 0) {
        board(player, deck, tick);
    }
    const Vec3 velocity = centre_velocity(deck, tick);
    player.carried = horizontal(velocity);
    player.carried_rise = velocity.y;
}

Vec2 turned_with_deck(Vec2 direction, const Player& player, const TickContext& tick) {
    const Solids& solids = solids_of(tick);
    const float turn = player.state_ticks > 0 && has_frames(tick)
                           ? solids.coming_turn(platform_of(player, solids))
                           : 0;
    return turn != 0 && direction != Vec2{} ? turned_by(direction, sin_cos(turn)) : direction;
}

void stand_on_deck(Player& player, BodyId old_support, const TickContext& tick) {
    const Solids& solids = solids_of(tick);
    player.carried_rise = 0;
    if (player.support == 0 || solids.is_platform(player.support)) {
        player.deck = 0;
    } else if (has_frames(tick) && is_under_way(solids, old_support)) {
        player.deck = old_support;
    }
}

void follow_deck(Player& player, BodyId old_support, bool was_grounded, const Jostle& jostle,
                 const TickContext& tick) {
    if (!has_frames(tick)) {
        return;
    }
    const Solids& solids = solids_of(tick);
    if (jostle.turn != 0 && platform_of(player, solids) != 0) {
        const SinCos turn = sin_cos(jostle.turn);
        for (Vec2* own :
             {&player.ground_velocity, &player.push, &player.wall_normal, &player.last_wall}) {
            *own = *own != Vec2{} ? turned_by(*own, turn) : Vec2{};
        }
    }
    if (player.grounded) {
        stand_on_deck(player, old_support, tick);
        if (solids.prop_index(player.support)) {
            player.deck = platform_under_prop(player, jostle.carried, tick);
        } else if (!solids.is_platform(player.deck) || !is_over(player, player.deck, tick)) {
            player.deck = 0;
        }
    } else if (was_grounded) {
        const Vec3 velocity = depart_from(player, old_support, tick);
        player.carried = horizontal(velocity);
        player.rise_speed = velocity.y;
    } else if (player.deck != 0 && jostle.held_back_vertically) {
        leave_deck(player, tick);
    }
}

}  // namespace footfall

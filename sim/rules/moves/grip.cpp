#include "sim/rules/moves/grip.hpp"

#include "sim/math/angle.hpp"

namespace footfall {
namespace {

/// How far beyond the capsule an edge can be caught.
constexpr float arm_length = 0.2F;
/// How much farther, and how much higher, one that has been caught is kept.
constexpr float stretch = 0.15F;

/// The lowest edge that is caught is at the hips. The player jumps onto a lower one.
float lowest_catch(const Tuning& tuning) {
    return std::min(tuning.capsule.height, tuning.ledge.reach) / 2;
}

EdgeSearch search_from(const Player& player, Vec3 place, Vec2 direction, const Tuning& tuning) {
    return {.shoulder = place + upward(player.height - tuning.capsule.radius),
            .direction = direction,
            .distance = tuning.capsule.radius + arm_length,
            .lowest = place.y + lowest_catch(tuning),
            .highest = place.y + tuning.ledge.reach,
            .wanted_height = place.y + tuning.ledge.reach,
            .level_enough = Gait{tuning.capsule}.level_enough};
}

}  // namespace

std::optional<Rim> edge_in_reach(const Player& player, const TickContext& tick) {
    Vicinity& vicinity = tick.mover.vicinity();
    EdgeSearch square_on = search_from(player, player.position, {}, tick.tuning);
    // A fast fall must not pass the whole reach between two ticks.
    const float fall = (tick.tuning.jump.gravity * tick.dt - player.rise_speed) * tick.dt;
    square_on.lowest = std::min(square_on.lowest, square_on.highest - fall);

    EdgeSearch along_input = square_on;
    along_input.direction = normalized(tick.intent.move);
    along_input.distance *= 2;
    const std::optional<Rim> edge = find_edge(vicinity, along_input);
    if (!edge) {
        return std::nullopt;
    }
    square_on.direction = edge->inward;
    return find_edge(vicinity, square_on);
}

std::optional<Rim> held_edge(const Player& player, Vec3 place, const TickContext& tick) {
    EdgeSearch search = search_from(player, place, heading(player.yaw), tick.tuning);
    search.distance += stretch;
    search.lowest -= stretch;
    // On a ledge that slopes, one hand is higher than the other.
    search.highest += stretch + hand_spread(tick.tuning);
    return find_edge(tick.mover.vicinity(), search);
}

std::optional<Grip> grip_of(const Player& player, const TickContext& tick) {
    const std::optional<Rim> middle = held_edge(player, player.position, tick);
    if (!middle) {
        return std::nullopt;
    }
    const Vec3 aside = with_height(to_the_right(heading(player.yaw)) * hand_spread(tick.tuning), 0);
    const auto hand = [&](float side) {
        for (const float share : {side, side / 2}) {
            const auto edge = held_edge(player, player.position + aside * share, tick);
            if (edge && std::fabs(edge->point.y - middle->point.y) <= length(aside)) {
                return edge->point;
            }
        }
        return middle->point;
    };
    const Vec3 left = hand(-1);
    const Vec3 right = hand(1);
    const Vec2 facing = normalized(to_the_right(horizontal(left - right)), middle->inward);
    return Grip{middle->point, left, right, facing, middle->body};
}

}  // namespace footfall

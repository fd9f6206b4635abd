#include "nav/follow/avoidance.hpp"

#include <algorithm>

#include "sim/math/angle.hpp"

namespace footfall::nav {
namespace {

constexpr float sight = 7;    // Metres.
constexpr float horizon = 1;  // Seconds.
/// Those within it are in the same jam.
constexpr float jam_radius = 4;
/// Kept between two bodies that pass.
constexpr float elbow_room = 0.12F;

struct Obstacle {
    Vec2 place;  ///< Relative to the bot.
    Vec2 velocity;
    float clearance = 0;
};

/// From 0, for a velocity that meets nothing within `seconds`, to 1 for one that does at once.
float danger_of(Vec2 velocity, std::span<const Obstacle> obstacles, float seconds) {
    float danger = 0;
    for (const auto& [place, its_velocity, clearance] : obstacles) {
        const Vec2 closing = velocity - its_velocity;
        const float approach = dot(place, closing);
        const float room = length_squared(place) - square(clearance);
        const float overlap = square(approach) - length_squared(closing) * room;
        if (approach > 0.01F && overlap > 0) {
            const float time =
                std::max(0.0F, approach - std::sqrt(overlap)) / length_squared(closing);
            danger = time < seconds ? std::max(danger, 1 - time / horizon) : danger;
        }
    }
    return danger;
}

/// Half its width, and half its height.
Vec2 extent_of(const PropSpec& prop) {
    Vec2 extent{length(horizontal(prop.size)) / 2, prop.size.y / 2};
    if (prop.shape == PropShape::sphere) {
        extent = {prop.size.x / 2, prop.size.x / 2};
    } else if (prop.shape == PropShape::hull) {
        extent = {};
        for (const Vec3 point : prop.points) {
            extent = {std::max(extent.x, length(horizontal(point))),
                      std::max(extent.z, std::fabs(point.y))};
        }
    }
    return extent;
}

}  // namespace

void Avoidance::heed(const Neighbour& neighbour) {
    if (count_ == nearest_.size() && neighbour.gap >= nearest_.back().gap) {
        return;
    }
    count_ = std::min(count_ + 1, nearest_.size());
    std::size_t place = count_ - 1;
    for (; place > 0 && nearest_.at(place - 1).gap > neighbour.gap; --place) {
        nearest_.at(place) = nearest_.at(place - 1);
    }
    nearest_.at(place) = neighbour;
}

/// Whatever stands at the destination is what the bot has come for.
void Avoidance::look_around(const Scene& scene, const World& world, const Player& self,
                            const Errand& errand) {
    const CapsuleTuning& capsule = scene.tuning_of(self).capsule;
    const auto consider = [&](Neighbour neighbour, Vec3 middle, Vec2 extent) {
        const Vec3 way = middle - self.position;
        neighbour.clearance = capsule.radius + extent.x;
        neighbour.gap = length(horizontal(way)) - neighbour.clearance;
        if (way.y + extent.z <= capsule.step_height || way.y - extent.z >= capsule.height) {
            return;
        }
        const float beside = length(horizontal(middle - *errand.destination));
        is_destination_taken_ = is_destination_taken_ || beside < neighbour.clearance + 0.3F;
        if (beside > extent.x && (neighbour.player == 0 || neighbour.player != errand.foe)) {
            heed(neighbour);
        }
    };
    count_ = 0;
    leader_ = 0;
    is_destination_taken_ = false;
    for (const Player& other : world.players) {
        const Vec3 way = other.position - self.position;
        if (length_squared(way) > square(sight) || other.id == self.id ||
            other.state == State::dead) {
            continue;
        }
        consider({.player = other.id}, other.position + upward(other.height / 2),
                 {scene.tuning_of(other).capsule.radius, other.height / 2});
        if (leader_ == 0 && other.id < self.id && other.id != errand.foe &&
            length(way) < jam_radius && (other.state == State::walk || other.state == State::run)) {
            leader_ = other.id;
        }
    }
    for (std::size_t i = 0; i < std::min(world.props.size(), scene.level->props.size()); ++i) {
        if (length_squared(world.props[i].position - self.position) < square(sight)) {
            consider({.prop = i}, world.props[i].position, extent_of(scene.level->props[i]));
        }
    }
}

Vec2 Avoidance::steer(const World& world, const Player& self, const Route& route, Vec2 wanted,
                      float distance) {
    std::array<Obstacle, max_avoided> room{};
    std::size_t count = 0;
    for (const Neighbour& one : std::span{nearest_}.first(count_)) {
        const auto add = [&](const auto& body) {
            const Vec2 place = horizontal(body.position - self.position);
            room.at(count++) = {place, horizontal(body.velocity), one.clearance + elbow_room};
        };
        if (one.player == 0) {
            add(world.props[one.prop]);
        } else if (const Player* other = find_player(world, one.player)) {
            add(*other);
        }
    }
    const std::span obstacles = std::span{room}.first(count);
    const float speed = length(wanted);
    const float seconds = std::min(horizon, distance / std::max(speed, 0.1F));
    if (danger_of(wanted, obstacles, seconds) == 0) {
        last_turn_ = 0;
        return wanted;
    }
    // Everyone prefers the right, so that two who meet head on turn away from each other.
    Vec2 best = wanted;
    float best_turn = 0;
    float least = 100;
    for (const int degrees : {0, -12, 12, -25, 25, -45, 45, -70, 70, -95, 95}) {
        const auto turn = static_cast<float>(degrees);
        const Vec2 way = heading(yaw_of(wanted) + turn);
        const float reluctance =
            std::fabs(turn) / 120 + (turn > 0 ? 0.05F : 0) + (turn * last_turn_ < 0 ? 0.3F : 0);
        if (reluctance >= least || (degrees != 0 && !route.is_clear(way * (0.2F + 0.1F * speed)))) {
            continue;
        }
        for (const float pace : {1.0F, 0.55F}) {
            const Vec2 velocity = way * (speed * pace);
            const float cost =
                reluctance + (1 - pace) + 1.5F * danger_of(velocity, obstacles, seconds);
            if (cost < least) {
                least = cost;
                best = velocity;
                best_turn = turn;
            }
        }
    }
    last_turn_ = best_turn;
    return best;
}

}  // namespace footfall::nav

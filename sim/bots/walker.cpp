#include "sim/bots/walker.hpp"

#include <algorithm>

#include "sim/math/angle.hpp"

namespace footfall {
namespace {

/// Seconds between two looks at the way ahead.
constexpr float look_interval = 0.1F;
/// For which it keeps to one side after the straight way was last blocked.
constexpr float side_memory = 2;
constexpr float stuck_seconds = 0.4F;
/// In metres: how far ahead it looks, and how far while it is on a detour.
constexpr float near_sight = 1.5F;
constexpr float far_sight = 5;
constexpr float arrival_distance = 0.15F;
/// Within this, whatever holds it up may well be what it came for, such as another player.
constexpr float nearly_there = 1.2F;
/// Below the lower of itself and its destination.
constexpr float deepest_drop = 3;

enum class Way : std::uint8_t { open, needs_jump, closed };

/// Asks the fixed level about the ways from one place.
struct Scout {
    const LevelTree& tree;
    const Tuning& tuning;
    Vec3 feet;
    float lowest_floor;

    /// For a sphere nearly as wide as the capsule, whose bottom starts and ends at these heights.
    bool is_clear(Vec2 way, float from_height, float to_height) const {
        const float radius = tuning.capsule.radius * 0.9F;
        const std::optional<Hit> hit =
            tree.sweep(feet + upward(from_height + radius),
                       feet + with_height(way, to_height + radius), radius);
        return !hit || hit->normal.y >= sin_cos(tuning.capsule.slope_limit).cos;
    }

    bool has_floor(Vec2 way) const {
        const Vec3 place = feet + with_height(way, tuning.capsule.height);
        return tree.raycast(place, with_height(horizontal(place), lowest_floor)).has_value();
    }

    float jump_length() const {
        const float flight = 2 * std::sqrt(2 * tuning.jump.height / tuning.jump.gravity);
        return 0.9F * flight * tuning.move.run_speed;
    }

    /// The sphere rises as it goes, so that it clears stairs.
    Way way(float yaw, float reach) const {
        const Vec2 ahead = heading(yaw);
        const float step = tuning.capsule.step_height;
        if (!is_clear(ahead * reach, step, step + std::min(reach, near_sight) * 0.6F)) {
            const float top = tuning.jump.height * 0.9F;
            return is_clear(ahead * reach, top, top) ? Way::needs_jump : Way::closed;
        }
        // On a platform there is no fixed floor to lose.
        return has_floor({}) ? way_over_pits(ahead, reach) : Way::open;
    }

    /// It looks far enough to stop in time, but runs on to the edge of a gap that it can jump.
    Way way_over_pits(Vec2 ahead, float reach) const {
        for (const float distance : {0.6F, 1.2F, 1.8F}) {
            if (!has_floor(ahead * (reach < near_sight ? std::min(distance, reach) : distance))) {
                const float run_up = distance < near_sight ? 0 : 0.6F;
                if (!has_floor(ahead * (run_up + jump_length()))) {
                    return Way::closed;
                }
                return run_up > 0 ? Way::open : Way::needs_jump;
            }
        }
        return Way::open;
    }
};

}  // namespace

BotStep Walker::step(const Scene& scene, const Avatar& self, const Errand& errand, Random& random) {
    const std::optional<Vec3>& destination = errand.destination;
    for (float* time : {&look_wait_, &side_time_, &jump_time_}) {
        *time = std::max(0.0F, *time - scene.tick_seconds());
    }
    const Vec2 way = horizontal(destination.value_or(self.position) - self.position);
    const float braking = self.ground_speed / scene.tuning_of(self).move.response.per_second;
    if (length(way) <= arrival_distance + braking) {
        slow_time_ = 0;
        return {};
    }
    const bool freed = length(way) > nearly_there && free_if_stuck(scene, self, random);
    if (!freed && look_wait_ == 0 && self.grounded) {
        look_wait_ = look_interval;
        choose_course(scene, self, *destination, random);
    }
    return {wrapped(yaw_of(way) + turn_), 1, jump_time_ > 0, !errand.walks};
}

void Walker::choose_course(const Scene& scene, const Avatar& self, Vec3 destination,
                           Random& random) {
    const Tuning& tuning = scene.tuning_of(self);
    const Scout scout{*scene.tree, tuning, self.position,
                      std::min(self.position.y, destination.y) - deepest_drop};
    const Vec2 way = horizontal(destination - self.position);
    const float yaw = yaw_of(way);
    const Way straight = scout.way(yaw, std::min(length(way), turn_ != 0 ? far_sight : near_sight));
    if (straight != Way::closed) {
        const bool jumps = straight == Way::needs_jump && turn_ == 0;
        jump_time_ = jumps ? std::sqrt(2 * tuning.jump.height / tuning.jump.gravity) : 0;
        turn_ = 0;
        return;
    }
    const bool committed = side_time_ > 0;
    side_ = committed ? side_ : random.chance(0.5F) ? 1.0F : -1.0F;
    side_time_ = side_memory;
    for (int degrees = 20; degrees <= 160; degrees += 20) {
        for (const float side : {side_, -side_}) {
            const float turn = side * static_cast<float>(degrees);
            if ((side == side_ || !committed) && scout.way(yaw + turn, near_sight) == Way::open) {
                turn_ = turn;
                side_ = side;
                return;
            }
        }
    }
    side_ = -side_;
    turn_ = 180;
}

/// The scout sees neither props, platforms nor players, so it jumps or steps aside from those.
bool Walker::free_if_stuck(const Scene& scene, const Avatar& self, Random& random) {
    const bool tries =
        self.state == State::idle || self.state == State::walk || self.state == State::run;
    const bool slow = tries && self.ground_speed < scene.tuning_of(self).move.walk_speed / 3;
    slow_time_ = slow ? slow_time_ + scene.tick_seconds() : 0;
    if (slow_time_ < stuck_seconds) {
        return false;
    }
    slow_time_ = 0;
    if (random.chance(0.25F)) {
        jump_time_ = stuck_seconds;
    } else {
        turn_ = random.chance(0.5F) ? 80.0F : -80.0F;
        look_wait_ = stuck_seconds;
    }
    return true;
}

}  // namespace footfall

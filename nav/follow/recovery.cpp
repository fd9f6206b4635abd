#include "nav/follow/recovery.hpp"

#include <algorithm>

#include "sim/math/angle.hpp"

namespace footfall::nav {
namespace {

// In seconds.
constexpr float stuck_after = 0.6F;
constexpr float headway_memory = 0.4F;

/// In metres: how far it looks along a step aside.
constexpr float aside_reach = 0.8F;

// In metres from the destination.
/// Within this, whoever stands there is what holds a bot up, and what it came for.
constexpr float nearly_there = 1.2F;
/// Within this, a crowd has gathered and is no jam.
constexpr float gathering = 3;

float speed_of(const BotStep& step, const Tuning& tuning) {
    return std::max(0.01F, step.runs ? tuning.move.run_speed : tuning.move.walk_speed);
}

bool has_come_within(float distance, const Recovery::Situation& now) {
    return now.avoidance.is_destination_taken() &&
           length(*now.errand.destination - now.self.position) < distance;
}

}  // namespace

BotStep Recovery::amend(BotStep step, const Situation& now, Random& random) {
    for (float* time : {&aside_time_, &wait_time_, &jump_time_}) {
        *time = std::max(0.0F, *time - now.scene.tick_seconds());
    }
    const bool is_held = now.self.state == State::hit || now.self.state == State::grabbed;
    if (step.pace == 0 || is_held || wait_time_ > 0 || has_come_within(nearly_there, now)) {
        headway_ = 0.7F;
        slow_time_ = 0;
    } else {
        watch_jam(step, now, random);
        watch_progress(step, now, random);
    }
    const Vec2 aside =
        aside_time_ > 0 ? now.route.slide(heading(aside_yaw_) * aside_reach) : Vec2{};
    if (length(aside) > aside_reach / 2) {
        step = {.yaw = yaw_of(aside), .pace = step.runs ? 0.6F : 1, .runs = step.runs};
    } else if (wait_time_ > 0) {
        step = {};
    }
    step.holds_jump = jump_time_ > 0;
    return step;
}

/// Two crowds that meet in a doorway would push for ever, so all who face the leader back off.
void Recovery::watch_jam(const BotStep& step, const Situation& now, Random& random) {
    const float made = dot(horizontal(now.self.velocity), now.course) /
                       speed_of(step, now.scene.tuning_of(now.self));
    headway_ += (made - headway_) * now.scene.tick_seconds() / headway_memory;
    if (headway_ > 0.2F || !now.avoidance.is_crowded() || has_come_within(gathering, now)) {
        return;
    }
    const Player* leader = find_player(now.world, now.avoidance.leader());
    if (leader == nullptr || dot(heading(leader->yaw), now.course) > 0) {
        return;
    }
    // To the side of the leader's way that it is on.
    const float side =
        cross(now.course, horizontal(leader->position - now.self.position)) > 0 ? 1 : -1;
    step_aside(now, {135 * side, -135 * side, 180, 90 * side, -90 * side}, 0.7F);
    wait_time_ = aside_time_ + random.between(0.5F, 1.5F);
}

void Recovery::watch_progress(const BotStep& step, const Situation& now, Random& random) {
    const Tuning& tuning = now.scene.tuning_of(now.self);
    const Vec3 place = now.self.position;
    if (length(horizontal(place - watched_place_)) > speed_of(step, tuning) * stuck_after / 6) {
        watched_place_ = place;
        slow_time_ = 0;
    }
    slow_time_ += now.scene.tick_seconds();
    // Other players soon move on, and are not jumped over.
    const bool is_crowded = now.avoidance.is_crowded();
    if (slow_time_ < (is_crowded ? 2.0F : 1.0F) * stuck_after || !now.self.grounded ||
        wait_time_ > 0) {
        return;
    }
    slow_time_ = 0;
    if (length(place - stuck_place_) > 3) {
        stuck_place_ = place;
        times_stuck_ = 0;
    }
    const int remedy = times_stuck_++ % 4;
    if (remedy == 3) {
        wants_detour_ = true;
    } else if (remedy == 1 && !is_crowded) {
        jump_time_ = std::sqrt(2 * tuning.jump.height / tuning.jump.gravity);
    } else {
        const float side = random.chance(0.5F) ? 1 : -1;
        step_aside(now, {90 * side, -90 * side, 140 * side, -140 * side, 180},
                   random.between(0.25F, 0.6F));
    }
}

/// By the first of these turns from the course that stays on the mesh, or else by the last.
void Recovery::step_aside(const Situation& now, std::initializer_list<float> turns, float seconds) {
    for (const float turn : turns) {
        aside_yaw_ = yaw_of(now.course) + turn;
        const Vec2 way = heading(aside_yaw_);
        if (dot(now.route.slide(way * aside_reach), way) > 0.85F * aside_reach) {
            break;
        }
    }
    aside_time_ = seconds;
}

}  // namespace footfall::nav

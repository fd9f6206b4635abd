#include "nav/traversal.hpp"

#include "sim/math/angle.hpp"

namespace footfall::nav {
namespace {

/// From the link's end, at which a player on the ground has arrived.
constexpr float arrival_reach = 0.3F;
/// Metres a second for each metre that is left. It brings a flight to rest above the link's end.
constexpr float closing_rate = 6;
/// For which a player may get nowhere, beside any wait before it can jump.
constexpr float most_still_seconds = 0.3F;

bool holds_on(const Player& player) {
    return player.state == State::ladder || player.state == State::ledge_hang ||
           player.state == State::mantle;
}

}  // namespace

Traversal::Outcome Traversal::judge(const Scene& scene, const Player& self) {
    const Tuning& tuning = scene.tuning_of(self);
    const float step = tuning.capsule.step_height + 0.1F;
    const Vec3 way = link_.to - self.position;
    const bool stands = self.grounded && !holds_on(self);
    // On a stair, the floor that it set out from may be as near as that.
    const float level = std::clamp(std::fabs(link_.to.y - link_.from.y) / 2, step / 2, step);
    if (stands && length(horizontal(way)) <= arrival_reach && std::fabs(way.y) <= level) {
        return Outcome::arrived;
    }
    flew_ = flew_ || self.state == State::jump || self.state == State::fall;
    time_left_ -= scene.tick_seconds();
    const bool is_still = length(self.position - last_place_) < 0.05F * scene.tick_seconds();
    still_time_ = is_still && self.jump_wait == 0 && self.state != State::land
                      ? still_time_ + scene.tick_seconds()
                      : 0;
    last_place_ = self.position;
    const bool fell_short = flew_ && stands && way.y > step + length(horizontal(way));
    const bool fell_past = way.y > 2 * tuning.capsule.height && self.state == State::fall &&
                           self.position.y < link_.from.y - tuning.capsule.height;
    return self.state == State::dead || time_left_ < 0 || still_time_ > most_still_seconds ||
                   fell_short || fell_past
               ? Outcome::failed
               : Outcome::under_way;
}

/// A press is the button going down, so it is let go for a tick before each further press.
bool Traversal::wants_jump(const Tuning& tuning, const Player& self) {
    if (self.state == State::ledge_hang) {
        return !holds_jump_;
    }
    if (!link_.run_up || holds_on(self)) {
        return false;
    }
    if (!jumped_) {
        const Vec2 ahead = normalized(horizontal(link_.to - link_.from));
        const bool is_there = dot(horizontal(self.position - link_.from), ahead) >= *link_.run_up;
        jumped_ = is_there || still_time_ > 0.05F || self.air_ticks > 1;
        return jumped_;
    }
    if (self.state == State::jump) {
        return true;
    }
    const Vec3 way = link_.to - self.position;
    const bool needs_more = self.state == State::fall && air_jumps_ < tuning.jump.air_jumps &&
                            way.y > -tuning.jump.height / 2 &&
                            (way.y > 0 || length(horizontal(way)) > 3 * arrival_reach);
    if (!needs_more || holds_jump_) {
        // It presses again if the first press came too soon after a landing.
        return !flew_ && !holds_jump_;
    }
    ++air_jumps_;
    return true;
}

BotStep Traversal::step(const Scene& scene, const Player& self) {
    outcome_ = judge(scene, self);
    const Tuning& tuning = scene.tuning_of(self);
    holds_jump_ = outcome_ == Outcome::under_way && wants_jump(tuning, self);
    BotStep step{.pace = 1, .holds_jump = holds_jump_, .runs = true, .committed = true};
    if (holds_on(self)) {
        step.yaw = yaw_of(horizontal(link_.to - link_.from));
        return step;
    }
    const Vec2 way = horizontal(link_.to - self.position);
    step.yaw = yaw_of(way);
    if (!self.grounded) {
        step.pace = std::min(1.0F, closing_rate * length(way) / tuning.move.run_speed);
    }
    // A jump that must wait would otherwise run off the edge.
    if (link_.run_up && !flew_ && self.jump_wait > 1) {
        step.pace = 0;
    }
    return step;
}

}  // namespace footfall::nav

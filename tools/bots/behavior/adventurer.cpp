#include "tools/bots/behavior/adventurer.hpp"

#include <utility>

#include "sim/math/angle.hpp"

namespace footfall::bots {
namespace {

/// After this much more than its patience, a bot gives up a hold that leads nowhere.
constexpr float extra_patience = 0.5F;
constexpr float longest_climb = 8;

/// Points the stick along a direction of the world, and takes back every button.
void only_push(Command& command, Vec2 direction) {
    const float look = static_cast<float>(command.yaw) / Command::units_per_degree;
    const Vec2 forward = heading(look);
    command = make_command(dot(direction, to_the_right(forward)), dot(direction, forward), look, 0);
}

}  // namespace

Command Adventurer::revise(const Scene& scene, const Avatar& self, const Avatar* foe,
                           Command command) {
    const Tuning& tuning = scene.tuning_of(self);
    const bool rests = command.right == 0 && command.forward == 0;
    notice_state(scene, self);
    if (self.state == State::ledge_hang) {
        hang(self, command);
    } else if (self.state == State::ladder) {
        climb(self, command);
    } else if (self.state == State::grab) {
        hold_victim(self, command);
    } else if (foe != nullptr) {
        ascent_.reset();
        if (tuning.grab.enabled != 0 && length(foe->position - self.position) < tuning.grab.reach &&
            random_.chance(3 * scene.tick_seconds())) {
            command.pressed |= bit(Button::grab);
        }
    } else if (!rests) {
        if (errand_left_ <= 0 && self.grounded) {
            choose_errand(scene, self);
        }
        if (ascent_) {
            go_up(tuning, self, command);
            return command;
        }
        command.held |= sneaks_ ? bit(Button::crouch) : 0;
    }
    vary_jump(tuning, self, command);
    return command;
}

void Adventurer::notice_state(const Scene& scene, const Avatar& self) {
    in_state_ += scene.tick_seconds();
    errand_left_ -= scene.tick_seconds();
    hold_jump_for_ -= scene.tick_seconds();
    has_air_jump_ = has_air_jump_ || self.grounded;
    if (self.state == state_) {
        return;
    }
    state_ = self.state;
    in_state_ = 0;
    patience_ = random_.between(0.2F, 1.6F);
    whim_ = random_.between(0, 1);
    if (state_ == State::ledge_hang || state_ == State::ladder || state_ == State::dead) {
        ascent_.reset();
    }
}

/// It shimmies for a while, and then mostly climbs up.
void Adventurer::hang(const Avatar& self, Command& command) const {
    const Vec2 facing = heading(self.yaw);
    if (in_state_ < patience_) {
        only_push(command, to_the_right(facing) * (whim_ < 0.5F ? -1.0F : 1.0F));
    } else if (whim_ < 0.1F) {
        only_push(command, -facing);
    } else {
        only_push(command, {});
        const bool drops = whim_ > 0.9F || in_state_ > patience_ + extra_patience;
        command.pressed = bit(drops ? Button::crouch : Button::jump);
    }
}

/// Mostly to the top. It kicks off if something keeps it from there, such as another climber.
void Adventurer::climb(const Avatar& self, Command& command) const {
    const bool has_had_enough = in_state_ > patience_;
    only_push(command, heading(self.yaw) * (has_had_enough && whim_ < 0.15F ? -1.0F : 1.0F));
    const bool held_up = in_state_ > patience_ + extra_patience && self.velocity == Vec3{};
    if ((has_had_enough && whim_ > 0.85F) || held_up || in_state_ > longest_climb) {
        command.pressed = bit(Button::jump);
    }
}

void Adventurer::hold_victim(const Avatar& self, Command& command) const {
    only_push(command, heading(self.yaw));
    if (in_state_ > patience_ && whim_ < 0.8F) {
        command.pressed = bit(Button::attack);
    }
}

void Adventurer::choose_errand(const Scene& scene, const Avatar& self) {
    const Tuning& tuning = scene.tuning_of(self);
    const std::uint32_t percent = random_.below(100);
    errand_left_ = random_.between(2, 5);
    ascent_.reset();
    sneaks_ = percent >= 90 && tuning.crouch.enabled != 0;
    if (percent < 20 && tuning.ladder.enabled != 0) {
        ascent_ = find_ladder(scene, self);
    }
    if (percent < 45 && tuning.ledge.enabled != 0 && !ascent_) {
        ascent_ = find_ledge(scene, self, random_);
    }
}

/// Runs to a place before the ascent, and then into it, with as many jumps as a ledge needs.
void Adventurer::go_up(const Tuning& tuning, const Avatar& self, Command& command) {
    const Vec3 way = ascent_->place - self.position;
    const Vec2 to_stand = horizontal(way) - ascent_->facing * (tuning.capsule.radius + 0.35F);
    const bool is_there =
        dot(to_stand, ascent_->facing) < 0.1F &&
        std::fabs(cross(to_stand, ascent_->facing)) < (ascent_->is_ladder ? 0.2F : 0.4F);
    // Until its hands are nearly up there it keeps off, or it would get under an overhang.
    const bool is_high_enough = way.y < tuning.ledge.reach + 0.3F;
    only_push(command, is_there && is_high_enough ? ascent_->facing : shortened(to_stand * 4, 1));
    command.held = length(to_stand) > 1.5F ? bit(Button::run) : 0;
    if (ascent_->is_ladder || !is_there) {
        return;
    }
    const bool falls_short =
        self.state == State::jump && self.velocity.y < 1 && way.y > tuning.ledge.reach;
    if (self.grounded || (falls_short && std::exchange(has_air_jump_, false))) {
        command.pressed = bit(Button::jump);
    }
}

/// It holds each jump's button for a random time, and follows some jumps with another.
void Adventurer::vary_jump(const Tuning& tuning, const Avatar& self, Command& command) {
    if (tuning.jump.air_jumps > 0 && self.state == State::fall && whim_ < 0.3F &&
        std::exchange(has_air_jump_, false)) {
        command.pressed |= bit(Button::jump);
    }
    if (tuning.jump.release_cut > 0 && command.presses(Button::jump)) {
        hold_jump_for_ = random_.between(0.1F, 0.8F);
    }
    command.held |= hold_jump_for_ > 0 ? bit(Button::jump) : 0;
}

}  // namespace footfall::bots

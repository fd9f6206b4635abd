#include "tools/lib/explore/moves.hpp"

#include <cmath>
#include <utility>

#include "sim/math/angle.hpp"
#include "sim/rules/combat/loadout.hpp"
#include "sim/rules/moves/state_rules.hpp"
#include "tools/lib/explore/plan.hpp"

namespace footfall::explore {
namespace {

constexpr float longest_move_seconds = 60;
/// A move goes on past its plan for as long as it finds new cells, up to this.
constexpr float longest_run_seconds = 4;
/// After this, a player only falls.
constexpr float longest_stunt_seconds = 10;
constexpr float arrival_metres = 0.06F;
/// A smaller error is left alone, which keeps a scenario's input short.
constexpr float steering_degrees = 6;

void wait(Rollout& rollout, std::uint32_t ticks, const Command& command = {}) {
    for (std::uint32_t i = 0; i < ticks && rollout.play(command); ++i) {
    }
}

/// Fires at the ground behind, if a weapon's burst pushes its owner.
void try_rocket_jump(Rollout& rollout, Random& random, float yaw) {
    const Tuning& tuning = rollout.driver().tuning();
    const std::size_t slot = random.below(weapon_slots);
    const std::uint8_t number = weapon_in_slot(rollout.player(), slot);
    if (number == 0) {
        return;
    }
    const WeaponTuning& weapon = tuning.weapons[number - 1];
    if (weapon.splash_self == 0 || weapon.splash_knockback == 0 || !random.chance(0.2F)) {
        return;
    }
    if (rollout.player().weapon != number) {
        rollout.play({.pressed = bit(slot == 0 ? Button::weapon1 : Button::weapon2)});
        wait(rollout, 2 * tuning.combat.equip_time.ticks + 1);
    }
    const Command aim = make_command(0, 0, yaw + 180, std::round(random.between(-90, -50)));
    const auto press = [&](Button button) {
        Command command = aim;
        command.pressed = bit(button);
        rollout.play(command);
    };
    press(Button::attack);
    wait(rollout, random.below(weapon.windup.ticks + 1), aim);
    press(Button::jump);
    wait(rollout, weapon.windup.ticks + 1, aim);
}

/// Plays a plan tick by tick, as a person would who watched the screen.
class Performer {
public:
    Performer(Rollout& rollout, Random& random, const Plan& plan)
        : rollout_{rollout}, driver_{rollout.driver()}, random_{random}, plan_{plan} {}

    void perform() {
        for (; !is_done() && rollout_.play(next_command()); ++tick_) {
        }
        if (plan_.stops && rollout_.is_settled()) {
            wait(rollout_, driver_.ticks_in(0.25F), make_command(0, 0, plan_.yaw, 0));
        }
    }

private:
    bool is_done() const {
        if (!rollout_.is_settled()) {
            return tick_ >= driver_.ticks_in(longest_move_seconds);
        }
        if (plan_.target) {
            return tick_ >= plan_.ticks || (has_arrived_ && driver_.player().ground_speed < 0.3F);
        }
        return tick_ >= plan_.ticks && (!rollout_.is_discovering() || is_blocked() ||
                                        tick_ >= driver_.ticks_in(longest_run_seconds));
    }

    bool is_blocked() const {
        const Player& player = driver_.player();
        return player.grounded && tick_ > driver_.ticks_in(0.1F) &&
               player.ground_speed <= 0.8F * pace_ && !has_arrived_;
    }

    Command next_command() {
        const Player& player = driver_.player();
        const bool walked_off = !player.grounded && !clings(player) && !has_jumped_;
        if (walked_off || is_blocked()) {
            rollout_.note_obstacle();
        }
        if (walked_off && std::exchange(plan_.drops_in, false)) {
            plan_.target = player.position + heading(plan_.yaw, 0) * random_.between(0, 0.3F);
            extend(0.5F);
        }
        std::uint32_t held = plan_.held;
        std::uint32_t pressed = 0;
        if (tick_ < driver_.ticks_in(longest_stunt_seconds)) {
            pressed = trick_if_due(walked_off);
            pressed |= stunt_if_due();
            held |= script_button_if_due();
        }
        if ((pressed & bit(Button::jump)) != 0) {
            has_jumped_ = true;
            jump_held_until_ = tick_ + plan_.jump_hold;
        } else if (player.grounded) {
            has_jumped_ = false;
        }
        held |= tick_ < jump_held_until_ ? bit(Button::jump) : 0;
        steer(held);
        Command command = make_command(0, has_arrived_ ? 0 : 1, plan_.yaw, plan_.pitch);
        command.held = held;
        command.pressed = pressed;
        // What the speed would come to with nothing in the way.
        const MoveTuning& move = driver_.tuning().move;
        const float wanted = command.holds(Button::run) ? move.run_speed : move.walk_speed;
        pace_ += ((has_arrived_ ? 0 : wanted) - pace_) * move.response.per_tick / 2;
        return command;
    }

    /// Aims the place where the player would come to rest, so that it does not overshoot.
    void steer(std::uint32_t& held) {
        if (!plan_.target) {
            return;
        }
        const Player& player = driver_.player();
        const MoveTuning& move = driver_.tuning().move;
        const Vec2 error = horizontal(*plan_.target - player.position) -
                           player.ground_velocity / move.response.per_second;
        const float stride = move.run_speed * driver_.scene().tick_seconds();
        has_arrived_ =
            length(error) < std::max(arrival_metres, stride / 2) * (has_arrived_ ? 2.0F : 1.0F);
        if (!has_arrived_ && std::fabs(wrapped(yaw_of(error) - plan_.yaw)) > steering_degrees) {
            plan_.yaw = std::round(yaw_of(error));
        }
        held &= has_arrived_ ? ~bit(Button::run) : ~0U;
    }

    std::uint32_t trick_if_due(bool walked_off) {
        const Player& player = driver_.player();
        if (plan_.trick == 0 || (player.grounded && player.jump_wait > 1)) {
            return 0;
        }
        const bool is_at_edge = walked_off && player.air_ticks > plan_.cue_ticks;
        const bool is_due =
            plan_.cue == Cue::timed ? tick_ >= plan_.cue_ticks
            : plan_.cue == Cue::obstacle
                ? is_at_edge || is_blocked()
                : is_at_edge ||
                      length(horizontal(*plan_.target - player.position)) < plan_.cue_distance;
        if (!is_due) {
            return 0;
        }
        extend(plan_.trick == bit(Button::jump) ? 0.1F : 0.6F);
        plan_.cue = Cue::obstacle;
        plan_.cue_ticks = 0;
        return std::exchange(plan_.trick, std::exchange(plan_.second_trick, 0));
    }

    /// Air jumps, wall jumps, mantles and turns in the air.
    std::uint32_t stunt_if_due() {
        const Player& player = driver_.player();
        if (player.state == State::wall_grab || player.state == State::ledge_hang) {
            if (!plan_.climbs || random_.below(driver_.ticks_in(0.08F)) != 0) {
                return 0;
            }
            if (player.state == State::wall_grab && random_.chance(0.85F)) {
                plan_.target.reset();
                plan_.cue = Cue::obstacle;
                has_arrived_ = false;
                const float aside = random_.between(-80, 80) * random_.between(0, 1);
                plan_.yaw = std::round(wrapped(yaw_of(player.wall_normal) + aside));
            }
            return bit(Button::jump);
        }
        if (player.state != State::jump && player.state != State::fall &&
            player.state != State::wall_jump) {
            return 0;
        }
        if (player.rise_speed < 2) {
            plan_.yaw = wrapped(plan_.yaw + std::exchange(plan_.swerve, 0));
        }
        const bool jumps = plan_.air_jump_speed && player.rise_speed < *plan_.air_jump_speed &&
                           static_cast<float>(player.air_jumps) < driver_.tuning().jump.air_jumps;
        return jumps ? bit(Button::jump) : 0;
    }

    std::uint32_t script_button_if_due() {
        if (!plan_.script_from && driver_.player().state == State::fall) {
            plan_.script_from = tick_;
        }
        const bool is_due = plan_.script_from && tick_ >= *plan_.script_from &&
                            tick_ < *plan_.script_from + plan_.script_ticks;
        if (is_due && tick_ == *plan_.script_from) {
            extend(0.5F);
        }
        return is_due ? plan_.script_button : 0;
    }

    void extend(float seconds) {
        plan_.ticks = std::max(plan_.ticks, tick_ + driver_.ticks_in(seconds));
    }

    Rollout& rollout_;
    const Driver& driver_;
    Random& random_;
    Plan plan_;
    std::uint32_t tick_ = 0;
    std::uint32_t jump_held_until_ = 0;
    float pace_ = 0;
    bool has_jumped_ = false;  ///< Since it last stood.
    bool has_arrived_ = false;
};

}  // namespace

void try_a_move(Rollout& rollout, Random& random) {
    const Boarding boarding = choose_boarding(rollout.driver(), random);
    wait(rollout, boarding.ticks);
    const Plan plan = choose_plan(rollout, random, boarding.deck);
    try_rocket_jump(rollout, random, plan.yaw);
    Performer{rollout, random, plan}.perform();
    settle(rollout);
}

void settle(Rollout& rollout) {
    const std::uint32_t longest = rollout.driver().ticks_in(longest_move_seconds);
    for (std::uint32_t i = 0; i < longest && !rollout.is_settled() && rollout.play({}); ++i) {
    }
}

}  // namespace footfall::explore

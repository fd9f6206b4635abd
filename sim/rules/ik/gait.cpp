#include "sim/rules/ik/gait.hpp"

#include "sim/math/angle.hpp"
#include "sim/rules/ik/hips.hpp"
#include "sim/rules/ik/leg.hpp"

namespace footfall {
namespace {

/// In metres a second. Below this, a player who does not ask to move settles: its feet step, in
/// turn, to where it will stand.
constexpr float fastest_settling_speed = 2.5F;

// In seconds.
constexpr float shortest_swing = 0.15F;
constexpr float slowest_swing = 0.7F;
constexpr float settling_swing = 0.22F;
constexpr float shuffle_delay = 0.1F;

/// A foot that has lost the rhythm stays down for this multiple of its usual way behind the hip,
constexpr float overstay = 1.15F;
/// and the other lands at most this share of a stride later than usual after that.
constexpr float tolerated_gap = 0.04F;
/// The degrees by which the body may turn over a planted foot, in a stride and on the spot.
constexpr float striding_twist = 60;
constexpr float standing_twist = 30;
/// In degrees a second. A player who turns more slowly counts as still.
constexpr float slowest_turn = 0.5F;
/// The metres over which the grade is smoothed.
constexpr float grade_length = 0.35F;
/// A hanging foot is planted at once on ground that is within this height of it.
constexpr float touching_height = 0.05F;

/// How far the player has itself risen in this tick, without what carries it.
float own_rise(const Player& player, const TickContext& tick) {
    const float rise = player.velocity.y * tick.dt;
    const Body* body =
        player.support != 0 ? tick.mover.vicinity().solids().find(player.support) : nullptr;
    return body != nullptr && body->moved()
               ? rise - travel(player.position, body->last_pose(), body->pose()).y
               : rise;
}

void measure_grade(Player& player, float rise, const TickContext& tick) {
    float& grade = player.legs.grade;
    const float distance = player.ground_speed * tick.dt;
    if (player.ground_speed < least_striding_speed) {
        grade = 0;
        return;
    }
    grade += (rise - grade * distance) / std::max(distance, grade_length);
    grade = std::fabs(grade) < 1e-5F ? 0 : std::clamp(grade, -2.0F, 2.0F);
}

/// One tick of both legs of a player who is on its feet.
class Stepper {
public:
    Stepper(Player& player, Leg& left, Leg& right, Cadence cadence, float rise,
            const TickContext& tick)
        : player_{player},
          tick_{tick},
          left_{left},
          right_{right},
          speed_{player.ground_speed},
          strides_{speed_ > (player.legs.driven ? least_striding_speed : fastest_settling_speed)},
          direction_{heading(player.yaw + player.move_angle)},
          cadence_{cadence},
          per_metre_{cadence_.strides_per_metre * quickening(player.legs.grade)},
          half_stance_{cadence_.duty / (2 * per_metre_)},
          lead_{0.7F * half_stance_ * std::clamp(player.legs.grade, -0.7F, 0.7F)},
          leg_{leg_length(tick.tuning.ik, leg_margin)},
          hips_{unmoved_pelvis(rise),
                player.legs.grade * speed_ * tick.dt,
                strides_ ? striding_pelvis() : standing_pelvis(),
                speed_,
                tick.dt,
                tick.tuning.ik} {}

    void play() {
        // The one that should have landed last is the first to get a foothold, and the last to
        // lift.
        const bool left_first = phase_of(player_.stride, left_side) < 0.5F;
        Leg& first = left_first ? left_ : right_;
        Leg& second = left_first ? right_ : left_;
        const bool first_swings = !first.planted();
        const bool second_swings = !second.planted();
        if (first_swings) {
            swing(first, second);
        }
        if (second_swings) {
            swing(second, first);
        }
        if (!second_swings) {
            bear(second, first);
        }
        if (!first_swings) {
            bear(first, second);
        }
        player_.ik.pelvis = hips_.pelvis();
    }

private:
    float unmoved_pelvis(float rise) const {
        const Tuning& tuning = tick_.tuning;
        return std::clamp(player_.ik.pelvis - rise, -tuning.ik.reach - tuning.capsule.step_height,
                          tuning.ik.hip_height);
    }

    /// Low enough for the longest step on level ground, so that it stays the same in a steady gait.
    float striding_pelvis() const {
        const IkTuning& ik = tick_.tuning.ik;
        const float reach = 0.45F * ik.leg_length + 0.8F / foothold_grid;
        const float level = highest_pelvis({ik.stance, ik.ankle, reach}, {}, leg_, ik);
        const float sag = std::clamp(level, -ik.leg_length / 4, 0.0F);
        return sag * std::min(1.0F, speed_) -
               0.15F * ik.leg_length * std::min(1.0F, std::fabs(player_.legs.grade));
    }

    /// The lower sole.
    float standing_pelvis() const {
        const auto sole = [&](const Leg& leg) {
            return (leg.foothold().place.y - player_.position.y) * leg.share();
        };
        return std::clamp(std::min(sole(left_), sole(right_)), -tick_.tuning.ik.reach,
                          tick_.tuning.ik.hip_height) +
               0.0F;
    }

    /// How far a foothold is ahead of where it is in the middle of a stance.
    float ahead(const Leg& leg) const {
        return dot(horizontal(leg.foothold().place - leg.stance()), direction_) - lead_;
    }

    /// Where a settling foot belongs once the player's speed has died away.
    Vec2 resting_place(const Leg& leg) const {
        const float share = tick_.tuning.move.response.per_tick;
        const float coast = player_.legs.driven ? 0 : speed_ * tick_.dt * (1 - share) / share;
        return horizontal(leg.stance()) + direction_ * std::min(coast, leg_ / 3);
    }

    bool should_stride_on(const Leg& leg, const Leg& other) const {
        const float way = ahead(leg);
        const float flight = std::max(0.0F, 0.5F - cadence_.duty) + tolerated_gap;
        const bool relieved = other.planted() || (other.step().due <= flight && !other.hangs());
        return way < -overstay * half_stance_ ||
               (relieved && way < half_stance_ / 3 &&
                phase_of(player_.stride, leg.side()) >= cadence_.duty) ||
               (other.planted() && std::fabs(leg.twist()) > striding_twist);
    }

    bool should_settle(const Leg& leg, const Leg& other) const {
        if (!other.planted() && !other.hangs()) {
            return false;
        }
        const float off = length(horizontal(leg.foothold().place) - resting_place(leg));
        const float twist = std::fabs(leg.twist());
        if (tick_.seconds(player_.legs.still_ticks) >= shuffle_delay) {
            return off > 0.001F + slop_at(player_.position) || twist > 0.3F ||
                   has_lost_its_ground(leg);
        }
        return off > leg_ / 12 || twist > standing_twist;
    }

    /// Only a platform or a prop can come or go under a foot that stands still.
    bool has_lost_its_ground(const Leg& leg) const {
        const Vec3 sole = leg.foothold().place;
        if (!tick_.mover.vicinity().solids().disturbed(grown({sole, sole}, leg_ / 2))) {
            return false;
        }
        const std::optional<Purchase> ground = standing_purchase(player_, horizontal(sole), tick_);
        return !ground || std::fabs(ground->foothold.place.y - sole.y) > 0.005F;
    }

    /// A planted foot holds the hips down, or lifts.
    void bear(Leg& leg, const Leg& other) {
        const float highest = leg.highest_pelvis(leg_);
        if (hips_.can_sink_to(highest) &&
            !(strides_ ? should_stride_on(leg, other) : should_settle(leg, other))) {
            hips_.sink_to(highest);
            return;
        }
        const float phase = phase_of(player_.stride, leg.side());
        // In step with the stride, a swing has begun within this tick.
        const float late = std::clamp(phase - cadence_.duty, 0.0F, strides_in_tick());
        leg.lift(1 - phase);
        if (strides_ && late > 0) {
            leg.advance_to(std::min(late / (late + 1 - phase), tick_.dt / shortest_swing));
        }
    }

    float strides_in_tick() const { return speed_ * tick_.dt * per_metre_; }

    /// The progress that a swing makes in this tick.
    float pace(Leg& leg, const Leg& other) const {
        Step& step = leg.step();
        if (!strides_) {
            step.due = (1 - step.progress) * (1 - cadence_.duty);
            return tick_.dt / settling_swing;
        }
        if (leg.hangs()) {
            step.due = std::min(1 - phase_of(player_.stride, leg.side()), 0.5F);
        }
        step.due -= strides_in_tick();
        if (other.planted()) {
            const float borne = (ahead(other) + overstay * half_stance_) * per_metre_;
            step.due =
                std::min(step.due, borne + std::max(0.0F, 0.5F - cadence_.duty) + tolerated_gap);
        }
        const float share = strides_in_tick() / std::max(step.due + strides_in_tick(), 1e-6F);
        return std::clamp((1 - step.progress) * share, tick_.dt / slowest_swing,
                          tick_.dt / shortest_swing);
    }

    /// Keeps the foothold, or chooses one for a landing in so many seconds. False if there is none.
    bool aim(Leg& leg, float seconds, bool afresh) const {
        Vec2 place = resting_place(leg);
        float tolerance = 0.0002F;
        float turn = 0.05F;
        if (strides_) {
            const float travel = speed_ * seconds;
            const float in_rhythm = leg.step().due / per_metre_ + half_stance_ - travel;
            const float reach = std::clamp(in_rhythm, half_stance_ / 2, half_stance_);
            place = horizontal(leg.stance()) + direction_ * (travel + reach + lead_);
            tolerance = leg_ / 9 + travel / 4;
            turn = standing_twist;
        }
        const Vec2 nudge = strides_ ? leg.step().nudge : Vec2{};
        const Vec3 held = leg.foothold().place;
        if (!afresh && length_squared(horizontal(held) - nudge - place) < square(tolerance) &&
            std::fabs(leg.twist()) < turn &&
            (!strides_ || is_walkable_to(player_, held, tick_.tuning))) {
            return true;
        }
        std::optional<Purchase> purchase =
            strides_ ? striding_purchase(player_, place, leg.to_hip(), tick_)
                     : standing_purchase(player_, place, tick_);
        if (!purchase && !strides_ && speed_ > 0) {
            purchase = standing_purchase(player_, horizontal(leg.stance()), tick_);
        }
        if (purchase) {
            leg.take(*purchase, place);
        }
        return purchase.has_value();
    }

    /// A hanging foot that is on the ground already, as after a jump, needs no swing.
    bool touches_down(Leg& leg) {
        const Vec2 place = strides_ ? horizontal(leg.stance()) : resting_place(leg);
        const std::optional<Purchase> purchase = standing_purchase(player_, place, tick_);
        if (!purchase ||
            length(purchase->foothold.place - leg.stance() - leg.step().slack) > touching_height) {
            return false;
        }
        leg.take(*purchase, place);
        return lands(leg);
    }

    bool lands(Leg& leg) {
        const float highest = leg.highest_pelvis(leg_);
        if (!hips_.can_sink_to(highest)) {
            return false;
        }
        leg.plant();
        hips_.sink_to(highest);
        return true;
    }

    void swing(Leg& leg, const Leg& other) {
        if (leg.hangs() && !(strides_ && other.planted()) && touches_down(leg)) {
            return;
        }
        const float before = leg.step().progress;
        const float made = pace(leg, other);
        const float progress = before + made == passing ? passing + 1e-4F : before + made;
        if (progress < passing) {
            leg.advance_to(progress);
            return;
        }
        if (before < passing) {
            leg.advance_to(passing);
        }
        const float seconds = std::max(0.0F, (1 - progress) / made * tick_.dt);
        if (!aim(leg, seconds, before <= passing)) {
            leg.let_go();
        } else if (progress < 0.9999F || !lands(leg)) {
            // A foot that does not reach its foothold yet waits just short of it.
            leg.advance_to(progress < 0.9999F ? progress : std::max(before, 0.9F));
            hips_.sink_to(leg.highest_pelvis(leg_, direction_ * (speed_ * seconds)), seconds);
        }
    }

    Player& player_;
    const TickContext& tick_;
    Leg& left_;
    Leg& right_;
    float speed_;
    bool strides_;
    Vec2 direction_;
    Cadence cadence_;
    float per_metre_;    ///< Strides, on this grade.
    float half_stance_;  ///< Half of the way that the body goes over a planted foot.
    float lead_;         ///< How far ahead of the hip a foot is in the middle of that: more uphill.
    float leg_;
    Hips hips_;
};

/// Off the ground, and in a slide or a roll, a foot comes back under its hip.
void hang(Leg& leg, const TickContext& tick) {
    const float most = std::min(1.0F, tick.dt * tick.tuning.ik.rate / 4);
    const float progress = leg.step().progress;
    leg.step().due = 0;
    leg.advance_to(std::fabs(progress - passing) <= most
                       ? passing
                       : progress + std::copysign(most, passing - progress));
}

void count_stillness(Player& player, const Leg& left, const Leg& right, const TickContext& tick) {
    const auto turns = [&](const Leg& leg, const Foot& foot) {
        return leg.planted() && std::fabs(leg.twist() - foot.turn) > slowest_turn * tick.dt;
    };
    std::uint32_t& ticks = player.legs.still_ticks;
    if (player.ground_speed > least_striding_speed || turns(left, player.ik.left) ||
        turns(right, player.ik.right)) {
        ticks = 0;
    } else if (tick.seconds(ticks) < shuffle_delay) {
        ++ticks;
    }
}

}  // namespace

void step_feet(Player& player, const TickContext& tick) {
    const bool continues = player.legs.stepping && player.ik.left.target != Vec3{};
    const Vec2 facing = heading(player.yaw);
    const Cadence cadence = cadence_at(player.ground_speed, tick.tuning);
    Leg left{player, left_side, facing, cadence.duty, tick};
    Leg right{player, right_side, facing, cadence.duty, tick};
    player.legs.stepping = steps_with_feet(player);
    if (player.legs.stepping) {
        const float rise = continues ? own_rise(player, tick) : 0;
        measure_grade(player, rise, tick);
        count_stillness(player, left, right, tick);
        Stepper{player, left, right, cadence, rise, tick}.play();
    } else {
        hang(left, tick);
        hang(right, tick);
        player.legs.grade = 0;
        ease(player.ik.pelvis, 0, std::min(1.0F, tick.dt * tick.tuning.ik.rate));
    }
    for (Leg* leg : {&left, &right}) {
        leg->pose(player.legs.stepping || !leg->hangs());
    }
    measure_offsets(player, tick.tuning.ik);
}

}  // namespace footfall

#include "sim/props/patch.hpp"

#include <bit>

#include "sim/props/solver.hpp"
#include "sim/props/touch_finder.hpp"

namespace footfall::props {
namespace {

Lanes perpendicular_to(Vec3 normal) {
    return as_lanes(normalized(std::fabs(normal.y) > 0.7F ? Vec3{normal.y, -normal.x, 0}
                                                          : Vec3{normal.z, 0, -normal.x}));
}

}  // namespace

Patch::Patch(std::span<const Touch> touches, const Inertia& first, const Inertia& second,
             float friction, float seconds)
    : first_inverse_mass_{first.inverse_mass},
      second_inverse_mass_{second.inverse_mass},
      friction_{friction} {
    const Vec3 normal = touches.front().normal;
    const Lanes tangent = perpendicular_to(normal);
    axes_ = {tangent, cross_of(as_lanes(normal), tangent), as_lanes(normal)};
    to_axes_ = transposed(axes_);
    for (const Touch& touch : touches) {
        least_gap_ = std::min(least_gap_, touch.gap);
    }
    // Friction acts among the nearest points, since the others are likely to bear nothing.
    Vec3 arm;
    float gap = 0;
    float weights = 0;
    for (const Touch& touch : touches) {
        const float weight = 1 / square(1 + 100 * (touch.gap - least_gap_));
        arm += (touch.point - first.centre) * weight;
        gap += touch.gap * weight;
        weights += weight;
    }
    arm = arm / weights;
    first_ = {as_lanes(arm), first.inverse_tensor};
    second_ = {as_lanes(arm + (first.centre - second.centre) - normal * (gap / weights)),
               second.inverse_tensor};
    for (std::size_t i = 0; i < touches.size(); ++i) {
        const Touch& touch = touches[i];
        const Lanes aside = times(to_axes_, as_lanes((touch.point - first.centre) - arm));
        along_[i] = aside[0];
        across_[i] = aside[1];
        radius_[i] = std::sqrt(square(aside[0]) + square(aside[1]));
        least_speed_[i] =
            touch.gap > 0 ? -touch.gap / seconds : overlap_to_mend(touch.gap) * parting_rate;
    }
    find_responses(touches.size());
}

void Patch::find_responses(std::size_t count) {
    const float inverse_mass = first_inverse_mass_ + second_inverse_mass_;
    std::array<Lanes, 4> push_on_push{};
    push_on_push.fill(Lanes{} + inverse_mass);
    Columns grip_on_grip{Lanes{inverse_mass, 0, 0, 0}, Lanes{0, inverse_mass, 0, 0}, Lanes{}};
    const auto add = [&](const Side& side) {
        // The torque of a unit of each impulse, a row for each.
        const Lanes of_middle = cross_of(side.arm, axes_[2]);
        Columns push{};
        for (std::size_t k = 0; k < 3; ++k) {
            push[k] = across_ * axes_[0][k] - along_ * axes_[1][k] + of_middle[k];
        }
        const Columns grips{cross_of(side.arm, axes_[0]), cross_of(side.arm, axes_[1]), axes_[2]};
        const Columns grip = transposed(grips);
        for (std::size_t i = 0; i < count; ++i) {
            const Lanes spin =
                times(side.inverse_tensor, Lanes{push[0][i], push[1][i], push[2][i], 0});
            push_on_push[i] += times(push, spin);
            push_on_grip_[i] += times(grip, spin);
        }
        for (std::size_t i = 0; i < 3; ++i) {
            grip_on_grip[i] += times(grip, times(side.inverse_tensor, grips[i]));
        }
    };
    add(first_);
    if (second_inverse_mass_ > 0) {
        add(second_);
    }
    push_response_ =
        Lanes{push_on_push[0][0], push_on_push[1][1], push_on_push[2][2], push_on_push[3][3]};
    push_mass_ = Lanes{0, 1, 2, 3} < static_cast<float>(count) ? 1 / push_response_ : Lanes{};
    for (std::size_t i = 0; i < count; ++i) {
        relief_[i] = push_on_push[i] * push_mass_;
    }
    const float a = grip_on_grip[0][0];
    const float b = grip_on_grip[0][1];
    const float c = grip_on_grip[1][1];
    const float determinant = a * c - b * b;
    grip_response_ = Lanes{a, c, grip_on_grip[2][2], 0};
    slide_on_twist_ = {grip_on_grip[0][2], grip_on_grip[1][2]};
    slide_mass_ = {c / determinant, -b / determinant, a / determinant};
    cautious_slide_mass_ = 1 / (std::max(a, c) + std::fabs(b));
    twist_mass_ = 1 / grip_on_grip[2][2];
}

void Patch::apply(const PatchImpulse& impulse, Motion& first, Motion& second) const {
    const Lanes linear =
        (axes_[0] * impulse.grip[0] + axes_[1] * impulse.grip[1]) + axes_[2] * sum_of(impulse.push);
    const Lanes angular = axes_[0] * sum_of(impulse.push * across_) -
                          axes_[1] * sum_of(impulse.push * along_) + axes_[2] * impulse.grip[2];
    first.velocity += linear * first_inverse_mass_;
    first.spin += times(first_.inverse_tensor, cross_of(first_.arm, linear) + angular);
    if (second_inverse_mass_ > 0) {
        second.velocity -= linear * second_inverse_mass_;
        second.spin -= times(second_.inverse_tensor, cross_of(second_.arm, linear) + angular);
    }
}

/// The friction that comes nearest to stopping these speeds, within Coulomb's limits.
inline Lanes Patch::limit_grip(const PatchImpulse& impulse, Lanes speeds) const {
    const Vec2 old{impulse.grip[0], impulse.grip[1]};
    const float most = friction_ * sum_of(impulse.push);
    Vec2 slide = old - Vec2{slide_mass_[0] * speeds[0] + slide_mass_[1] * speeds[1],
                            slide_mass_[1] * speeds[0] + slide_mass_[2] * speeds[1]};
    if (length_squared(slide) > square(most)) {
        // With one mass for all directions, friction ends up exactly against the sliding.
        slide = shortened(old - Vec2{speeds[0], speeds[1]} * cautious_slide_mass_, most);
    }
    const float twist =
        impulse.grip[2] - (speeds[2] + dot(slide_on_twist_, slide - old)) * twist_mass_;
    const float most_twist = friction_ * sum_of(impulse.push * radius_);
    return Lanes{slide.x, slide.z, std::min(std::max(twist, -most_twist), most_twist), 0};
}

void Patch::relax(PatchImpulse& impulse, Motion& first, Motion& second, Progress& progress) const {
    const Lanes slip = times(to_axes_, (first.velocity + cross_of(first.spin, first_.arm)) -
                                           (second.velocity + cross_of(second.spin, second_.arm)));
    const Lanes roll = times(to_axes_, first.spin - second.spin);
    const Lanes lacking =
        ((least_speed_ - slip[2]) + (along_ * roll[1] - across_ * roll[0])) * push_mass_;
    // Many contacts in a heap are of props that will only come close.
    const PatchImpulse old = impulse;
    const auto acts = std::bit_cast<std::array<std::uint64_t, 2>>((lacking > 0) | (old.push != 0) |
                                                                  (old.grip != 0));
    if ((acts[0] | acts[1]) == 0) {
        return;
    }

    // One pass leaves the points out of balance, which rocks a stack and keeps it awake.
    Lanes wanted = lacking;
    Lanes push = old.push;
    for (int pass = 0; pass < 2; ++pass) {
        const Lanes least = -push;
        const auto change_at = [&](std::size_t i) {
            const float change = greater_of(wanted, least)[i];
            wanted -= relief_[i] * change;
            return change;
        };
        const std::array changes{change_at(0), change_at(1), change_at(2), change_at(3)};
        push += Lanes{changes[0], changes[1], changes[2], changes[3]};
    }
    const Lanes pushed = push - old.push;
    const Lanes sliding = __builtin_shufflevector(slip, roll, 0, 1, 6, 7) +
                          ((push_on_grip_[0] * pushed[0] + push_on_grip_[1] * pushed[1]) +
                           (push_on_grip_[2] * pushed[2] + push_on_grip_[3] * pushed[3]));
    impulse = {push, limit_grip({push, old.grip}, sliding)};

    const Lanes gripped = impulse.grip - old.grip;
    apply({pushed, gripped}, first, second);
    const Lanes push_speeds = (lacking - wanted) * push_response_;
    const Lanes grip_speeds = gripped * grip_response_;
    progress.energy += pushed * push_speeds + gripped * grip_speeds;
    progress.worst_speed = greater_of(
        progress.worst_speed, greater_of(push_speeds * push_speeds, grip_speeds * grip_speeds));
}

ContactImpulse Patch::summary_of(const PatchImpulse& impulse) const {
    const float push = sum_of(impulse.push);
    if (!(push > 0)) {
        return {};
    }
    const float along = sum_of(impulse.push * along_) / push;
    const float across = sum_of(impulse.push * across_) / push;
    const Lanes grip = impulse.grip;
    return {.arm = as_vector(first_.arm + axes_[0] * along + axes_[1] * across),
            .impulse = as_vector(times(axes_, Lanes{grip[0], grip[1], push, 0})),
            .twist = grip[2] - (along * grip[1] - across * grip[0])};
}

/// The most even shares of a load, none of them negative, whose centre is nearest to this place.
Lanes Patch::shares_of(float along, float across) const {
    Lanes bears = push_mass_ > 0 ? Lanes{1, 1, 1, 1} : Lanes{};
    for (auto count = static_cast<int>(sum_of(bears)); count > 1; --count) {
        const float even = 1 / static_cast<float>(count);
        const Vec2 middle{sum_of(bears * along_) * even, sum_of(bears * across_) * even};
        const Lanes x = (along_ - middle.x) * bears;
        const Lanes y = (across_ - middle.z) * bears;
        // The padding lets the points lie in a line.
        const float padding = 1e-4F * sum_of(x * x + y * y) + 1e-9F;
        const float xx = sum_of(x * x) + padding;
        const float xy = sum_of(x * y);
        const float yy = sum_of(y * y) + padding;
        const Vec2 off = (Vec2{along, across} - middle) / (xx * yy - xy * xy);
        const Lanes shares =
            bears * even + x * (yy * off.x - xy * off.z) + y * (xx * off.z - xy * off.x);
        std::size_t least = 0;
        for (std::size_t i = 1; i < 4; ++i) {
            least = shares[i] < shares[least] ? i : least;
        }
        if (shares[least] >= 0) {
            return shares;
        }
        bears[least] = 0;
    }
    return bears;
}

PatchImpulse Patch::spread(const ContactImpulse& kept) const {
    const Lanes place = times(to_axes_, as_lanes(kept.arm) - first_.arm);
    const Lanes impulse = times(to_axes_, as_lanes(kept.impulse));
    const float twist = kept.twist + (place[0] * impulse[1] - place[1] * impulse[0]);
    return {shares_of(place[0], place[1]) * impulse[2], Lanes{impulse[0], impulse[1], twist, 0}};
}

float Patch::unlikeness(const ContactImpulse& kept) const {
    const float push = dot(kept.impulse, as_vector(axes_[2]));
    if (push <= 0 || least_gap_ > touching) {
        return HUGE_VALF;
    }
    return length(kept.arm - as_vector(first_.arm)) + 10 * std::max(least_gap_, 0.0F) -
           push / length(kept.impulse);
}

}  // namespace footfall::props

#pragma once

// The equations of one contact: up to four points that push along one normal, and friction at their
// middle, which resists sliding and twisting.

#include <array>
#include <span>

#include "sim/props/contacts.hpp"
#include "sim/props/lanes.hpp"
#include "sim/state/world.hpp"

namespace footfall::props {

/// What a contact needs to know of a body. One that does not yield has zeros.
struct Inertia {
    Vec3 centre;
    float inverse_mass = 0;
    Columns inverse_tensor{};  ///< In the world's axes.
};

struct Motion {
    Lanes velocity{};
    Lanes spin{};
};

/// What a patch gives its first body. The second gets the opposite.
struct PatchImpulse {
    Lanes push{};  ///< At each point.
    Lanes grip{};  ///< Along each tangent, about the normal, and a zero.
};

/// How far a round of the solver was from changing nothing.
struct Progress {
    Lanes energy{};       ///< In sum, twice that of its changes of impulse.
    Lanes worst_speed{};  ///< The squares of its greatest changes of speed.
};

class Patch {
public:
    Patch(std::span<const Touch> touches, const Inertia& first, const Inertia& second,
          float friction, float seconds);

    /// Changes the impulse so as to satisfy this contact alone, and the motions with it.
    void relax(PatchImpulse& impulse, Motion& first, Motion& second, Progress& progress) const;
    void apply(const PatchImpulse& impulse, Motion& first, Motion& second) const;

    /// The points are found anew in each step, so only the impulse's sum and moments are kept.
    /// These two are the first body's, and the `body` in them is the caller's business.
    ContactImpulse summary_of(const PatchImpulse& impulse) const;
    PatchImpulse spread(const ContactImpulse& kept) const;

    /// Lowest for the patch that a kept impulse most likely came from, and infinite for one that
    /// it cannot have come from.
    float unlikeness(const ContactImpulse& kept) const;

private:
    /// One body's part.
    struct Side {
        Lanes arm{};  ///< From its centre to the patch's middle.
        Columns inverse_tensor{};
    };

    void find_responses(std::size_t count);
    Lanes limit_grip(const PatchImpulse& impulse, Lanes speeds) const;
    Lanes shares_of(float along, float across) const;

    Side first_, second_;
    Columns axes_{};            ///< Two tangents, and the normal.
    Columns to_axes_{};         ///< The inverse.
    Lanes along_{}, across_{};  ///< Each point's place on the two tangents, from the middle.
    Lanes least_speed_{};       ///< At which the bodies must part there.
    Lanes push_mass_{};         ///< The impulse for each unit of speed; 0 where there is no point.
    Lanes radius_{};            ///< Each point's distance from the middle.
    /// How much less impulse each point needs for each unit at one of them.
    std::array<Lanes, 4> relief_{};
    /// What a unit of impulse at each point does to the speeds that friction resists.
    std::array<Lanes, 4> push_on_grip_{};
    /// The speed that a unit of each impulse gives where it acts.
    Lanes push_response_{}, grip_response_{};
    Vec2 slide_on_twist_;
    std::array<float, 3> slide_mass_{};  ///< A symmetric matrix, for the two tangents.
    float cautious_slide_mass_ = 0;      ///< Not too great in any direction.
    float twist_mass_ = 0;
    float first_inverse_mass_, second_inverse_mass_;
    float friction_;
    float least_gap_ = HUGE_VALF;
};

}  // namespace footfall::props

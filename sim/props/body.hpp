#pragma once

#include <optional>

#include "sim/props/contacts.hpp"
#include "sim/state/world.hpp"

namespace footfall::props {

inline constexpr float gravity = 9.81F;
inline constexpr float fastest_speed = 60;
inline constexpr float fastest_spin = 40;  ///< Radians a second.

/// What follows from a prop's description.
struct Build {
    explicit Build(const PropSpec& prop);

    bool round = false;
    Convex shape;                   ///< Unless it is round.
    std::optional<Vec3> half_size;  ///< Of a box.
    float radius = 0;               ///< Of its farthest point.
    float mass = 0;
    float friction = 0;
    Vec3 inertia;  ///< About its own axes.
};

/// Applies an impulse at a point, and wakes the prop.
void shove(Prop& prop, const Build& build, Vec3 point, Vec3 impulse);

/// Takes a little spin from a prop that is touching something, or a ball would roll for ever.
void resist_rolling(Prop& prop, const Build& build, float seconds);

/// The spin after a step with no torque, in which an uneven body's axis wanders.
Vec3 free_spin(const Prop& prop, const Build& build, float seconds);

void limit_motion(Prop& prop);
void advance(Prop& prop, float seconds);

/// No point of the prop moves faster than this.
inline float top_speed(const Prop& prop, const Build& build) {
    return length(prop.velocity) + length(prop.spin) * build.radius;
}

}  // namespace footfall::props

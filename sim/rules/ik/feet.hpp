#pragma once

#include "sim/state/avatar.hpp"
#include "sim/state/tuning.hpp"

namespace footfall {

/// Whether the feet are on the ground to take steps.
constexpr bool steps_with_feet(const Avatar& avatar) {
    return avatar.grounded && avatar.state != State::slide && avatar.state != State::roll &&
           avatar.state != State::dead;
}

/// Sets both feet's `target` from the rest of the avatar, as a tick does: from its position, yaw,
/// state, `grounded`, ground speed, move angle, stride, pelvis and offsets. A snapshot that
/// carries those need not carry the targets.
void place_feet(Avatar& avatar, const Tuning& tuning);

/// The same in two steps, for the tick, which looks for the ground in between.
struct FootPlaces {
    Vec2 left;
    Vec2 right;
    Vec2 facing;
};
FootPlaces foot_places(const Avatar& avatar, const Tuning& tuning);
void place_feet(Avatar& avatar, const FootPlaces& places, const Tuning& tuning);

/// How far the stride's phase advances for each metre walked at this speed.
float strides_per_metre(float ground_speed, const Tuning& tuning);

}  // namespace footfall

#pragma once

// Planted feet between two ticks or two snapshots.

#include <span>

#include "client/core/shown_ground.hpp"
#include "proto/snapshot/player_row.hpp"
#include "sim/state/platform.hpp"

namespace footfall::client {

/// A foot a fraction `t` of the way between two moments, in which the player took so many strides.
/// One that lifts or lands in between stays planted for its part of that time.
Foot blend(const Foot& from, const Foot& to, float t, float strides);

/// Sets the feet of another player, whose body is already as it will be shown, from the footholds
/// in the rows before and after that moment. Rows without footholds leave the feet as they are.
void show_feet(Avatar& avatar, const snapshot::PlayerRow& from, const snapshot::PlayerRow& to,
               float t, std::span<const PlatformPose> platforms, ShownGround& ground);

}  // namespace footfall::client

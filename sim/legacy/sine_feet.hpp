#pragma once

// The feet before the correction `planted_feet`. Each target swings on a sine around the capsule,
// and its height is eased in the capsule's frame. Old recordings depend on every bit of this.

#include "sim/rules/moves/tick_context.hpp"

namespace footfall::legacy {

/// Sets the pelvis and both feet for a tick.
void swing_feet(Player& player, const TickContext& tick);

/// Sets both feet's `target` from the rest of the avatar, as `swing_feet` does: from its position,
/// yaw, state, `grounded`, ground speed, move angle, stride, pelvis and offsets. A snapshot that
/// carries those need not carry the targets.
void place_feet(Avatar& avatar, const Tuning& tuning);

}  // namespace footfall::legacy

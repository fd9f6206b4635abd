#pragma once

// The holder's half of a grab. The victim's place follows from the holder alone, so that a client
// predicts a hold exactly. What takes both players is in sim/rules/combat/grabs.hpp.

#include "sim/rules/moves/state_rules.hpp"

namespace footfall {

/// Where a player that faces `yaw` would hold a victim of this build. Nothing if it has no room.
std::optional<Capsule> place_for_victim(const Player& holder, float yaw,
                                        const CapsuleTuning& victim, const TickContext& tick);

void begin_hold(Player& holder, PlayerId victim, const CapsuleTuning& build,
                const TickContext& tick);

/// Two hands on the collar of a player that faces `yaw`, as one who faces it has them.
Limbs hands_on_collar(const Capsule& capsule, float yaw);

}  // namespace footfall

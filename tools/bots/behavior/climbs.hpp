#pragma once

#include <optional>

#include "sim/math/random.hpp"
#include "sim/tick/scene.hpp"

namespace footfall::bots {

/// A way up that a bot can see and walk to, on the fixed level.
struct Ascent {
    Vec3 place;   ///< The ledge's rim, or the ladder's foot.
    Vec2 facing;  ///< Into it.
    bool is_ladder = false;
};

/// The nearest ladder that begins at the bot's own height.
std::optional<Ascent> find_ladder(const Scene& scene, const Avatar& self);

/// Looks in a few random directions for a wall whose top is too high to jump onto, but in reach.
std::optional<Ascent> find_ledge(const Scene& scene, const Avatar& self, Random& random);

}  // namespace footfall::bots

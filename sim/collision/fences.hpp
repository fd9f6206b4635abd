#pragma once

#include <optional>
#include <span>

#include "sim/math/vec.hpp"

namespace footfall {

/// A limit on a horizontal move: dot(normal, move) must be at least `least`.
struct Fence {
    Vec2 normal;
    float least = 0;
};

/// The move nearest to `wanted` that respects every fence, or nothing if they leave no room.
std::optional<Vec2> nearest_allowed(Vec2 wanted, std::span<const Fence> fences);

}  // namespace footfall

#pragma once

#include "client/core/view.hpp"
#include "sim/collision/solids.hpp"
#include "sim/tick/scene.hpp"

namespace footfall::client {

struct Aim {
    Vec3 look;      ///< A direction of length 1.
    Vec3 position;  ///< What the ray meets, or else a point far along it.
    bool hit = false;
    PlayerId player = 0;  ///< 0 for a solid.
};

/// Turns a camera's ray into the look with which the own player's attack hits what the ray meets.
/// The solids are as the view shows them, and `direction` has the length 1. What lies between the
/// camera and the own player is passed over.
Aim aim_along(const Scene& scene, const Solids& solids, const View& view, const Avatar& own,
              Vec3 camera, Vec3 direction);

}  // namespace footfall::client

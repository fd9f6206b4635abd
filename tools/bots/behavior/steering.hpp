#pragma once

#include <optional>

#include "sim/math/random.hpp"
#include "sim/tick/scene.hpp"

namespace footfall::bots {

/// How far a bot looks before it goes, and how far down it is willing to step.
struct Caution {
    float reach = 2;
    float max_drop = 2.5F;
};

/// Whether the way along a yaw has floor and no wall. Two rays: one rises ahead, so that it clears
/// stairs and ramps, and one falls from where that ends.
bool way_is_open(const Scene& scene, const Avatar& self, float yaw, Caution caution);

/// An open way, preferring small turns from `yaw`.
std::optional<float> find_open_way(const Scene& scene, const Avatar& self, float yaw,
                                   Caution caution, Random& random);

bool can_see(const Scene& scene, const Avatar& self, const Avatar& other);

}  // namespace footfall::bots

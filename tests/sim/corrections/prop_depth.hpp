#pragma once

#include "tests/sim/yard/yard.hpp"

namespace footfall::test {

/// How far a box or a ball reaches into a player's capsule.
inline float depth_in(const PropSpec& spec, const Prop& prop, const Player& player) {
    float nearest = 1e9F;
    for (int i = 0; i <= 62; ++i) {
        const float height = 0.28F + (player.height - 0.56F) * static_cast<float>(i) / 62;
        const Vec3 point =
            rotated(player.position + upward(height) - prop.position, inverse(prop.rotation));
        const Vec3 outside = highest(highest(point, -point) - spec.size / 2, {});
        nearest =
            std::min(nearest, spec.shape == PropShape::sphere ? length(point) - spec.size.x / 2
                                                              : length(outside));
    }
    return 0.28F - nearest;
}

/// The most that the first prop does so while time passes.
inline float deepest_in_prop(Yard& yard, const Actor& player, Seconds time) {
    float deepest = 0;
    yard.play(time, [&] {
        deepest = std::max(deepest,
                           depth_in(yard.scene().level->props[0], yard.world().props[0], *player));
    });
    return deepest;
}

}  // namespace footfall::test

#pragma once

// An oracle for what can be seen: rays, which share nothing with the sight table.

#include "sim/math/random.hpp"
#include "sim/tick/scene.hpp"

namespace footfall::test {

/// In metres: what a sight table counts as a crack. The dungeon's floor has cracks of 4 mm, through
/// which a camera under it can see the sole of a foot.
inline constexpr float thinnest_sight = 0.0075F;

class SightLines {
public:
    SightLines(const Scene& scene, float camera_distance, std::uint64_t seed)
        : scene_{scene}, camera_distance_{camera_distance}, random_{seed} {}

    /// Whether one of so many rays gets from a random camera to a random point on the target's
    /// capsule. The cameras are all around the viewer's head, and walls do not hold them back.
    bool find_one(Vec3 viewer, Vec3 target, float target_height, int rays) {
        const float radius = scene_.tuning.capsule.radius;
        const Vec3 head = viewer + upward(scene_.tuning.capsule.height - radius);
        for (int ray = 0; ray < rays; ++ray) {
            const float boom = ray % 8 == 0 ? fraction() : 1;
            const Vec3 camera = head + direction() * (camera_distance_ * boom);
            const Vec3 axis = target + upward(radius + (target_height - 2 * radius) * fraction());
            const Vec3 point = axis + direction() * (0.95F * radius);
            if (!scene_.tree->raycast(camera, point) &&
                !scene_.tree->sweep(camera, point, thinnest_sight / 2)) {
                return true;
            }
        }
        return false;
    }

private:
    float fraction() { return random_.between(0, 1); }

    Vec3 direction() {
        while (true) {
            const Vec3 way{2 * fraction() - 1, 2 * fraction() - 1, 2 * fraction() - 1};
            if (length(way) <= 1 && length(way) > 0.1F) {
                return normalized(way);
            }
        }
    }

    const Scene& scene_;
    float camera_distance_;
    Random random_;
};

}  // namespace footfall::test

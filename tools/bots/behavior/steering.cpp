#include "tools/bots/behavior/steering.hpp"

#include "sim/math/angle.hpp"

namespace footfall::bots {

bool way_is_open(const Scene& scene, const Avatar& self, float yaw, Caution caution) {
    const CapsuleTuning& capsule = scene.tuning.capsule;
    // Under a low roof, rays as high as a standing head would find every way closed.
    const float stature = self.state == State::crouch ? self.height : capsule.height;
    const Vec3 feet = self.position;
    const float head = stature * 0.95F;
    const Vec3 ahead = feet + with_height(heading(yaw) * caution.reach, head);
    if (scene.tree->raycast(feet + upward(stature * 0.4F), ahead)) {
        return false;
    }
    const auto floor = scene.tree->raycast(ahead, ahead - upward(head + caution.max_drop));
    return floor && floor->normal.y >= sin_cos(capsule.slope_limit).cos;
}

std::optional<float> find_open_way(const Scene& scene, const Avatar& self, float yaw,
                                   Caution caution, Random& random) {
    const float side = random.chance(0.5F) ? 1.0F : -1.0F;
    const float spread = random.between(0, 30);
    for (const float turn : {45.0F, -45.0F, 90.0F, -90.0F, 150.0F, -150.0F}) {
        const float candidate = wrapped(yaw + side * (turn + std::copysign(spread, turn)));
        if (way_is_open(scene, self, candidate, caution)) {
            return candidate;
        }
    }
    return std::nullopt;
}

bool can_see(const Scene& scene, const Avatar& self, const Avatar& other) {
    return !scene.tree->raycast(self.position + upward(self.height * 0.8F),
                                other.position + upward(other.height * 0.8F));
}

}  // namespace footfall::bots

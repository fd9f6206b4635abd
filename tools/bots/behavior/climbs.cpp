#include "tools/bots/behavior/climbs.hpp"

#include "sim/math/angle.hpp"

namespace footfall::bots {
namespace {

constexpr float sight = 14;
constexpr int directions_tried = 12;

/// The top that is over a point at the height of a jump, if the hands can get there from the side.
std::optional<Vec3> top_over(const Scene& scene, Vec3 point, Vec2 facing, float reach) {
    const std::optional<Hit> top = scene.tree->raycast(point + upward(reach), point);
    if (!top || top->normal.y < 0.8F) {
        return std::nullopt;
    }
    // A top inside a solid, or on a roof, is behind something.
    const Vec3 rim = point + upward(reach * (1 - top->fraction));
    const Vec3 above = rim + upward(0.15F);
    const Vec3 back = with_height(facing * -0.5F, 0);
    if (scene.tree->raycast(above + back, above) ||
        scene.tree->raycast(point + back, above + back)) {
        return std::nullopt;
    }
    return rim;
}

std::optional<Ascent> ledge_toward(const Scene& scene, const Avatar& self, float yaw) {
    const Tuning& tuning = scene.tuning_of(self);
    const Vec3 eye = self.position + upward(tuning.jump.height);
    const Vec3 end = eye + with_height(heading(yaw) * sight, 0);
    const std::optional<Hit> wall = scene.tree->raycast(eye, end);
    if (!wall || std::fabs(wall->normal.y) > 0.3F) {
        return std::nullopt;
    }
    const Vec2 facing = normalized(-horizontal(wall->normal));
    const float reach =
        tuning.ledge.reach + (tuning.jump.air_jumps > 0 ? 0.95F * tuning.jump.height : 0);
    // A cornice stands out from its wall.
    for (const float inward : {-0.9F, -0.6F, -0.35F, -0.1F, 0.15F}) {
        const Vec3 point = lerp(eye, end, wall->fraction) + with_height(facing * inward, 0);
        if (const std::optional<Vec3> rim = top_over(scene, point, facing, reach)) {
            return Ascent{*rim, facing};
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Ascent> find_ladder(const Scene& scene, const Avatar& self) {
    std::optional<Ascent> nearest;
    float least = sight;
    for (const Ladder& ladder : scene.level->ladders) {
        const Vec3 way = ladder.foot - self.position;
        const Vec2 facing = heading(ladder.yaw);
        const Vec3 before = ladder.foot + with_height(facing * -0.3F, self.height / 2);
        if (ladder.platform == 0 && length(way) < least && std::fabs(way.y) < self.height / 2 &&
            dot(horizontal(way), facing) > 0 &&
            !scene.tree->raycast(self.position + upward(self.height / 2), before)) {
            least = length(way);
            nearest = Ascent{ladder.foot, facing, true};
        }
    }
    return nearest;
}

std::optional<Ascent> find_ledge(const Scene& scene, const Avatar& self, Random& random) {
    for (int i = 0; i < directions_tried; ++i) {
        if (const auto ledge = ledge_toward(scene, self, random.between(-180, 180))) {
            return ledge;
        }
    }
    return std::nullopt;
}

}  // namespace footfall::bots

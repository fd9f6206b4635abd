#include "sim/collision/ladders.hpp"

#include "sim/math/angle.hpp"

namespace footfall {

PlacedLadder placed_ladder(const Solids& solids, const Ladder& ladder) {
    const Body* platform = solids.find(ladder.platform);
    const Pose pose = platform != nullptr ? platform->pose() : Pose{};
    const Vec3 rise = ladder.top - ladder.foot;
    return {.foot = pose.position + rotated(ladder.foot, pose.rotation),
            .lean = rotated(rise / rise.y, pose.rotation),
            .facing = horizontal(rotated(with_height(heading(ladder.yaw), 0), pose.rotation)),
            .height = rise.y,
            .width = ladder.width,
            .body = ladder.platform};
}

bool may_be_near(const Solids& solids, const Ladder& ladder, Vec3 point, float distance) {
    const Body* platform = solids.find(ladder.platform);
    const Box box = platform != nullptr ? platform->bounds() : box_around(ladder.foot, ladder.top);
    return overlaps(grown(box, distance + ladder.width / 2), {point, point});
}

}  // namespace footfall

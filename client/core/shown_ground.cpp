#include "client/core/shown_ground.hpp"

#include "sim/collision/level_tree.hpp"
#include "sim/collision/triangle.hpp"
#include "sim/math/angle.hpp"

namespace footfall::client {

std::optional<float> ShownGround::rise_at(Vec3 point, const Decks& decks, float below,
                                          float above) {
    std::optional<float> highest;
    const auto consider = [&](const Triangle& triangle, Vec3 place) {
        if (triangle.normal.y < 0.01F || !covers(triangle, horizontal(place))) {
            return;
        }
        const float rise = plane_perch_height(triangle, horizontal(place), 0) - place.y;
        if (rise >= -below && rise <= above && (!highest || rise > *highest)) {
            highest = rise;
        }
    };
    scene_.tree->gather({point - upward(below), point + upward(above)}, nearby_);
    for (const std::uint32_t index : nearby_) {
        consider(triangle_of(scene_.tree->mesh(), index), point);
    }
    const auto [first, second] = decks.ids;
    for (const std::uint32_t deck : {first, second != first ? second : 0}) {
        if (deck == 0 || deck > decks.poses.size()) {
            continue;
        }
        const PlatformPose& pose = decks.poses[deck - 1];
        const Vec3 local = turned(point - pose.position, sin_cos(-pose.yaw));
        const Mesh& mesh = scene_.level->platforms[deck - 1].mesh;
        for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
            consider(triangle_of(mesh, index), local);
        }
    }
    return highest;
}

}  // namespace footfall::client

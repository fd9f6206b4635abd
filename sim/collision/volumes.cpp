#include "sim/collision/volumes.hpp"

namespace footfall {

VolumeShape::VolumeShape(const Mesh& mesh) : bounds_{bounds_of(mesh)} {
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        triangles_.push_back(triangle_of(mesh, i));
    }
}

bool encloses(std::span<const Triangle> mesh, Vec3 point) {
    // An enclosed point has an odd number of surfaces above it, and one below. The odd offset
    // keeps a player on round coordinates off the edges, where two triangles would both count.
    const Vec2 place = horizontal(point) + Vec2{0.0173F, 0.0071F};
    bool odd_above = false;
    bool any_below = false;
    for (const Triangle& triangle : mesh) {
        if (triangle.normal.y > 0 && covers(triangle, place)) {
            const bool above = plane_perch_height(triangle, place, 0) > point.y;
            odd_above = odd_above != above;
            any_below = any_below || !above;
        }
    }
    return odd_above && any_below;
}

bool VolumeShape::holds(const Capsule& capsule) const {
    const auto touches = [&](const Triangle& triangle) {
        return contact_with(triangle, capsule, 0).has_value();
    };
    return overlaps(bounds_of(capsule), bounds_) &&
           (std::ranges::any_of(triangles_, touches) ||
            encloses(triangles_, capsule.bottom + upward(capsule.height / 2)));
}

bool VolumeShape::cuts(Vec3 from, Vec3 to) const {
    return std::ranges::any_of(triangles_, [&](const Triangle& triangle) {
        return ray_hit(triangle, from, to).has_value();
    });
}

}  // namespace footfall

#include "server/visibility/polygon.hpp"

#include <algorithm>

namespace footfall::visibility {

Plane axis_plane(std::size_t axis, float coordinate) {
    return {{axis == 0 ? 1.0F : 0.0F, axis == 1 ? 1.0F : 0.0F, axis == 2 ? 1.0F : 0.0F},
            coordinate};
}

Halves split(Polygon polygon, const Plane& plane, float tolerance) {
    float least = 0;
    float most = 0;
    for (const Vec3 corner : polygon) {
        least = std::min(least, plane.distance_to(corner));
        most = std::max(most, plane.distance_to(corner));
    }
    Halves halves;
    if (least >= -tolerance || most <= tolerance) {
        (most >= -least ? halves.front : halves.back) = std::move(polygon);
        return halves;
    }
    Vec3 last = polygon.back();
    for (const Vec3 corner : polygon) {
        const float before = plane.distance_to(last);
        const float after = plane.distance_to(corner);
        if ((before < 0) != (after < 0)) {
            const Vec3 crossing = lerp(last, corner, before / (before - after));
            halves.front.push_back(crossing);
            halves.back.push_back(crossing);
        }
        (after < 0 ? halves.back : halves.front).push_back(corner);
        last = corner;
    }
    return halves;
}

Vec3 centre_of(const Polygon& polygon) {
    Vec3 sum;
    for (const Vec3 corner : polygon) {
        sum += corner - polygon.front();
    }
    return polygon.front() + sum / static_cast<float>(polygon.size());
}

float area_of(const Polygon& polygon) {
    Vec3 sum;
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        sum += cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
    }
    return length(sum) / 2;
}

Face Face::of(const std::array<Vec3, 3>& corners, Vec3 normal) {
    Face face{.plane = {normal, dot(normal, corners[0])}};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec3 out = normalized(cross(corners[(i + 1) % 3] - corners[i], normal));
        const Plane edge{out, dot(out, corners[i])};
        face.edges[i] = edge.distance_to(corners[(i + 2) % 3]) > 0 ? edge.flipped() : edge;
    }
    return face;
}

bool Face::is_within(float distance, Vec3 point) const {
    return std::fabs(plane.distance_to(point)) <= distance &&
           std::ranges::all_of(
               edges, [&](const Plane& edge) { return edge.distance_to(point) <= distance; });
}

}  // namespace footfall::visibility

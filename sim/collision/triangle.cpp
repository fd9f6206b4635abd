#include "sim/collision/triangle.hpp"

#include <array>
#include <utility>

namespace footfall {
namespace {

using Edge = std::pair<Vec3, Vec3>;

std::array<Edge, 3> edges_of(const Triangle& triangle) {
    return {{{triangle.a, triangle.b}, {triangle.b, triangle.c}, {triangle.c, triangle.a}}};
}

float distance_to_plane(const Triangle& triangle, Vec3 point) {
    return dot(triangle.normal, point) - triangle.offset;
}

/// Whether a point lies over the face, along its normal, or within `margin` of that.
bool over_face(const Triangle& triangle, Vec3 point, float margin = 0) {
    if (triangle.normal == Vec3{}) {
        return false;
    }
    return std::ranges::all_of(edges_of(triangle), [&](const Edge& edge) {
        const Vec3 along = edge.second - edge.first;
        const float inward = dot(cross(along, point - edge.first), triangle.normal);
        return inward >= 0 || square(inward) <= square(margin) * length_squared(along);
    });
}

template <class Vec>
float nearest_fraction(Vec along, Vec to_point) {
    const float size = length_squared(along);
    return size > 0 ? std::clamp(dot(to_point, along) / size, 0.0F, 1.0F) : 0.0F;
}

/// The shortest vector from an edge to the upright segment that rises `span` from `low`.
Vec3 gap_from_edge(const Edge& edge, Vec3 low, float span) {
    const Vec3 start = edge.first - low;
    const Vec3 along = edge.second - edge.first;
    Vec3 point = start + along * nearest_fraction(horizontal(along), -horizontal(start));
    if (point.y < 0 || point.y > span) {
        const Vec3 end = upward(std::clamp(point.y, 0.0F, span));
        point = start + along * nearest_fraction(along, end - start);
    }
    return upward(std::clamp(point.y, 0.0F, span)) - point;
}

/// The first root of |start + way * t| = radius, for a start outside and a way that closes in.
std::optional<float> first_touch(Vec3 start, Vec3 way, float radius) {
    const float closing = -dot(start, way);
    if (closing <= 0) {
        return std::nullopt;
    }
    // Measured from the nearest approach, which keeps its precision for a small, distant target.
    const float nearest = closing / length_squared(way);
    const float inside = square(radius) - length_squared(start + way * nearest);
    if (!(inside >= 0)) {
        return std::nullopt;
    }
    const float fraction = std::max(0.0F, nearest - std::sqrt(inside / length_squared(way)));
    return fraction <= 1 ? std::optional{fraction} : std::nullopt;
}

}  // namespace

Triangle make_triangle(Vec3 a, Vec3 b, Vec3 c, std::uint32_t body) {
    // In doubles: a long, thin or huge triangle's plane would be millimetres out in floats.
    using Wide = std::array<double, 3>;
    const Wide u{double{b.x} - a.x, double{b.y} - a.y, double{b.z} - a.z};
    const Wide v{double{c.x} - a.x, double{c.y} - a.y, double{c.z} - a.z};
    const Wide n{u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]};
    const double size = std::sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]);
    if (size < 1e-20) {
        return {a, b, c, {}, 0, body};
    }
    const double scale = (n[1] < 0 ? -1 : 1) / size;
    const auto scaled = [&](double value) { return static_cast<float>(value * scale); };
    const Vec3 normal{scaled(n[0]), scaled(n[1]), scaled(n[2])};
    const float offset = scaled(n[0] * a.x + n[1] * a.y + n[2] * a.z);
    return n[1] < 0 ? Triangle{a, c, b, normal, offset, body}
                    : Triangle{a, b, c, normal, offset, body};
}

Triangle triangle_of(const Mesh& mesh, std::size_t index) {
    const auto& [a, b, c] = mesh.triangles[index];
    return make_triangle(mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]);
}

std::optional<Contact> contact_with(const Triangle& triangle, const Capsule& capsule, float slop) {
    const float reach = capsule.radius - slop;
    const float span = std::max(0.0F, capsule.height - 2 * capsule.radius);
    const Vec3 low = capsule.bottom + upward(capsule.radius);
    const float below = distance_to_plane(triangle, low);
    const float above = below + triangle.normal.y * span;
    if (below >= reach || above <= -reach) {
        return std::nullopt;
    }

    // The part of the axis nearest the plane is an end, or the place where it passes through.
    if (below >= 0) {
        if (over_face(triangle, low)) {
            return Contact{triangle.normal, capsule.radius - below, triangle.body};
        }
    } else if (above <= 0) {
        if (over_face(triangle, low + upward(span))) {
            return Contact{-triangle.normal, capsule.radius + above, triangle.body};
        }
    } else if (over_face(triangle, low - upward(below / triangle.normal.y))) {
        return Contact{triangle.normal, capsule.radius - below, triangle.body};
    }

    Vec3 gap{reach, 0, 0};
    for (const Edge& edge : edges_of(triangle)) {
        const Vec3 candidate = gap_from_edge(edge, low, span);
        gap = length_squared(candidate) < length_squared(gap) ? candidate : gap;
    }
    if (length_squared(gap) >= square(reach)) {
        return std::nullopt;
    }
    return Contact{normalized(gap, triangle.normal), capsule.radius - length(gap), triangle.body};
}

std::optional<Perch> edge_perch(const Triangle& triangle, Vec2 axis, float radius) {
    std::optional<Perch> best;
    for (const auto& [first, second] : edges_of(triangle)) {
        // The upright plane through the edge cuts a circle from the sphere, which rests on a line.
        const Vec3 along = second - first;
        const Vec2 to_axis = axis - horizontal(first);
        const float run = length_squared(horizontal(along));
        const float circle = square(radius) * run - square(cross(horizontal(along), to_axis));
        if (circle <= 0) {
            continue;
        }
        const float uphill = along.y * std::sqrt(circle / length_squared(along));
        const float t = std::clamp((dot(horizontal(along), to_axis) + uphill) / run, 0.0F, 1.0F);
        const Vec2 aside = to_axis - horizontal(along) * t;
        if (length_squared(aside) >= square(radius)) {
            continue;
        }
        const float rise = std::sqrt(square(radius) - length_squared(aside));
        const float height = first.y + along.y * t + (rise - radius);
        if (!best || height > best->height) {
            best = Perch{height, with_height(aside, rise) / radius};
        }
    }
    return best;
}

std::optional<Hit> ray_hit(const Triangle& triangle, Vec3 from, Vec3 to) {
    const float start = distance_to_plane(triangle, from);
    const float end = distance_to_plane(triangle, to);
    if (start == end || std::min(start, end) > 0 || std::max(start, end) < 0) {
        return std::nullopt;
    }
    // The margin closes the cracks that rounding would leave between neighbours.
    const float fraction = start / (start - end);
    if (!over_face(triangle, lerp(from, to, fraction), 1e-4F)) {
        return std::nullopt;
    }
    return Hit{fraction, start > end ? triangle.normal : -triangle.normal, triangle.body};
}

std::optional<Hit> segment_hit(Vec3 a, Vec3 b, float radius, Vec3 from, Vec3 to) {
    const Vec3 along = b - a;
    const Vec3 way = to - from;
    const auto hit_at = [&](float fraction) {
        const Vec3 place = from - a + way * fraction;
        const Vec3 gap = place - along * nearest_fraction(along, place);
        return Hit{fraction, normalized(gap, normalized(-way, upward(1)))};
    };
    const Vec3 start = from - a;
    const Vec3 gap = start - along * nearest_fraction(along, start);
    if (length_squared(gap) <= square(radius)) {
        return dot(gap, way) < 0 || gap == Vec3{} ? std::optional{hit_at(0)} : std::nullopt;
    }

    const Vec3 axis = normalized(along);
    const auto across = [&](Vec3 v) { return v - axis * dot(v, axis); };
    std::optional<float> first = first_touch(across(start), across(way), radius);
    if (first) {
        const float place = dot(start + way * *first, along);
        if (place >= 0 && place <= length_squared(along)) {
            return hit_at(*first);
        }
    }
    first = first_touch(start, way, radius);
    if (const auto other = first_touch(from - b, way, radius); other && (!first || other < first)) {
        first = other;
    }
    return first ? std::optional{hit_at(*first)} : std::nullopt;
}

std::optional<Hit> sphere_hit(const Triangle& triangle, Vec3 from, Vec3 to, float radius) {
    const float side = distance_to_plane(triangle, from) < 0 ? -1.0F : 1.0F;
    const float start = distance_to_plane(triangle, from) * side;
    const float end = distance_to_plane(triangle, to) * side;
    if (std::min(start, end) > radius) {
        return std::nullopt;
    }
    const float fraction = start > radius ? (start - radius) / (start - end) : 0.0F;
    if (end < start && over_face(triangle, lerp(from, to, fraction))) {
        return Hit{fraction, triangle.normal * side, triangle.body};
    }
    std::optional<Hit> first;
    for (const auto& [a, b] : edges_of(triangle)) {
        keep_first(first, segment_hit(a, b, radius, from, to));
    }
    if (first) {
        first->body = triangle.body;
    }
    return first;
}

}  // namespace footfall

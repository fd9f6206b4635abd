#include "sim/collision/edges.hpp"

#include "sim/collision/footing.hpp"

namespace footfall {
namespace {

using Triangles = std::span<const Triangle* const>;

constexpr float finger_length = 0.06F;
constexpr float finger_room = 0.12F;
/// Walkable ground that is less far below an edge makes it a seam or a stair's nose.
constexpr float least_drop = 0.25F;

std::optional<Hit> first_hit(Triangles triangles, Vec3 from, Vec3 to) {
    std::optional<Hit> first;
    for (const Triangle* triangle : triangles) {
        keep_first(first, ray_hit(*triangle, from, to));
    }
    return first;
}

/// Where the arm, seen from above, enters a triangle through the side from `a` to `b`.
std::optional<Rim> crossing(Vec3 a, Vec3 b, Vec3 opposite, const EdgeSearch& search) {
    const Vec2 side = horizontal(b - a);
    Vec2 inward = normalized(to_the_right(side));
    inward = dot(inward, horizontal(opposite - a)) < 0 ? -inward : inward;
    if (dot(inward, search.direction) < 0.5F) {
        return std::nullopt;
    }
    const float share =
        cross(search.direction, horizontal(search.shoulder - a)) / cross(search.direction, side);
    // A little past its ends, so that the arm cannot slip between two triangles.
    if (std::fabs(share - 0.5F) > 0.5F + slop_at(a) / length(side)) {
        return std::nullopt;
    }
    const Vec3 point = lerp(a, b, share);
    const float ahead = dot(horizontal(point - search.shoulder), search.direction);
    if (ahead <= 0 || ahead > search.distance || point.y < search.lowest ||
        point.y > search.highest) {
        return std::nullopt;
    }
    return Rim{point, inward};
}

/// Triangles have no inside, so the bottom of a box looks like a top until this is asked.
bool can_be_held(const Rim& edge, Triangles triangles, const EdgeSearch& search) {
    const auto beyond = [&](float inward, float up) {
        return edge.point + with_height(edge.inward * inward, up);
    };
    const auto is_ground = [&](float inward, float depth) {
        const auto hit = first_hit(triangles, beyond(inward, finger_room), beyond(inward, -depth));
        return hit && hit->normal.y >= search.level_enough;
    };
    const float margin = 4 * slop_at(edge.point);
    const Vec3 elbow = with_height(horizontal(search.shoulder), edge.point.y + finger_room);
    return !is_ground(-finger_length / 2, least_drop) && is_ground(finger_length, finger_room) &&
           !first_hit(triangles, beyond(margin, finger_room), beyond(margin, 4 * margin)) &&
           !first_hit(triangles, elbow, beyond(finger_length, finger_room)) &&
           !first_hit(triangles, search.shoulder, elbow);
}

}  // namespace

std::optional<Rim> find_edge(Vicinity& vicinity, const EdgeSearch& search) {
    const Vec2 start = horizontal(search.shoulder);
    const Box reach =
        box_around(with_height(start, search.lowest - least_drop),
                   with_height(start + search.direction * search.distance, search.highest));
    const Triangles triangles =
        vicinity.select(grown(including(reach, search.shoulder), finger_room));
    const auto miss = [&](const Rim& edge) {
        return std::fabs(edge.point.y - search.wanted_height);
    };
    std::optional<Rim> best;
    for (const Triangle* triangle : triangles) {
        if (triangle->normal.y < search.level_enough) {
            continue;
        }
        const std::array corners{triangle->a, triangle->b, triangle->c};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const auto edge =
                crossing(corners[i], corners[(i + 1) % 3], corners[(i + 2) % 3], search);
            if (edge && (!best || miss(*edge) < miss(*best)) &&
                can_be_held(*edge, triangles, search)) {
                best = Rim{edge->point, edge->inward, triangle->body};
            }
        }
    }
    return best;
}

}  // namespace footfall

#include "sim/props/touch_finder.hpp"

#include <utility>

#include "sim/math/angle.hpp"

namespace footfall::props {

TouchFinder::TouchFinder(const LevelTree& tree, std::span<const Build> builds, float seconds,
                         Rules rules)
    : tree_{tree},
      builds_{builds},
      seconds_{seconds},
      knows_boxes_{rules.has(Correction::warm_contacts)},
      placed_(builds.size()) {}

void TouchFinder::begin_step(std::span<const Prop> props) {
    props_ = props;
    for (Placed& placed : placed_) {
        placed.current = placed.box_is_current = false;
    }
}

Box TouchFinder::bounds_within(std::uint32_t index, float reach) const {
    const Vec3 centre = props_[index].position;
    return grown({centre, centre}, builds_[index].radius + reach);
}

float TouchFinder::reach_of(std::uint32_t index) const {
    return touching + top_speed(props_[index], builds_[index]) * seconds_;
}

const Convex& TouchFinder::shape_of(std::uint32_t index) {
    Placed& placed = placed_[index];
    if (!std::exchange(placed.current, true)) {
        place(builds_[index].shape, props_[index].position, props_[index].rotation, placed.shape);
    }
    return placed.shape;
}

const OrientedBox& TouchFinder::box_of(std::uint32_t index) {
    Placed& placed = placed_[index];
    if (!std::exchange(placed.box_is_current, true)) {
        const Quat& turn = props_[index].rotation;
        const Vec3 half = *builds_[index].half_size;
        placed.box = {
            props_[index].position,
            {rotated({1, 0, 0}, turn), rotated({0, 1, 0}, turn), rotated({0, 0, 1}, turn)},
            {half.x, half.y, half.z}};
    }
    return placed.box;
}

Ball TouchFinder::ball_of(std::uint32_t index) const {
    return {props_[index].position, builds_[index].radius};
}

Nearest TouchFinder::nearest_on_prop(std::uint32_t index, Vec3 point) {
    return builds_[index].round ? nearest_on(ball_of(index), point)
                                : nearest_on(shape_of(index), point);
}

void TouchFinder::touch_triangle(std::uint32_t index, Vec3 a, Vec3 b, Vec3 c,
                                 const Approach& approach) {
    if (!make_flat(a, b, c, triangle_)) {
        return;
    }
    if (builds_[index].round) {
        touches_.add(ball_of(index), nearest_on(triangle_, props_[index].position), approach);
    } else {
        touches_.add(shape_of(index), triangle_, approach);
    }
}

Box TouchFinder::tight_bounds(std::uint32_t index, float reach) {
    if (builds_[index].round) {
        return bounds_within(index, reach);
    }
    if (knows_boxes_ && builds_[index].half_size) {
        const auto& [centre, axes, half] = box_of(index);
        Vec3 extent;
        for (std::size_t i = 0; i < 3; ++i) {
            extent +=
                Vec3{std::fabs(axes[i].x), std::fabs(axes[i].y), std::fabs(axes[i].z)} * half[i];
        }
        return grown({centre - extent, centre + extent}, reach);
    }
    Box box;
    for (const Vec3 vertex : shape_of(index).vertices) {
        box = including(box, vertex);
    }
    return grown(box, reach);
}

void TouchFinder::touch_level(std::uint32_t index) {
    const Approach approach{props_[index].velocity * seconds_, reach_of(index)};
    const Mesh& mesh = tree_.mesh();
    tree_.gather(tight_bounds(index, approach.reach), nearby_);
    touches_.clear();
    for (const std::uint32_t triangle : nearby_) {
        const auto [a, b, c] = mesh.triangles[triangle];
        touch_triangle(index, mesh.vertices[a], mesh.vertices[b], mesh.vertices[c], approach);
    }
}

Vec3 TouchFinder::touch_ride(std::uint32_t index, const Ride& ride) {
    const Vec3 carried = carry(ride, props_[index].position, seconds_);
    const Approach approach{props_[index].velocity * seconds_ - carried,
                            reach_of(index) + length(carried)};
    const Box bounds = tight_bounds(index, approach.reach);
    const SinCos yaw = sin_cos(ride.from.yaw);
    const Mesh& mesh = ride.platform->mesh;
    touches_.clear();
    const Vec3 half = (bounds.max - bounds.min) / 2;
    const Vec3 middle = turned(bounds.min + half - ride.from.position, {-yaw.sin, yaw.cos});
    const Vec3 extent{length(horizontal(half)), half.y, length(horizontal(half))};
    ride.tree.gather(grown({middle - extent, middle + extent},
                           rounding_margin(including(bounds, ride.from.position))),
                     nearby_);
    for (const std::uint32_t nearby : nearby_) {
        const auto& corners = mesh.triangles[nearby];
        const auto at = [&](int i) {
            return turned(mesh.vertices[corners[i]], yaw) + ride.from.position;
        };
        const std::array triangle{at(0), at(1), at(2)};
        if (overlaps(bounds, including(box_around(triangle[0], triangle[1]), triangle[2]))) {
            touch_triangle(index, triangle[0], triangle[1], triangle[2], approach);
        }
    }
    return carried;
}

void TouchFinder::touch_prop(std::uint32_t index, std::uint32_t other) {
    const Vec3 travel = (props_[index].velocity - props_[other].velocity) * seconds_;
    const float reach = reach_of(index) + reach_of(other) - touching;
    touches_.clear();
    if (builds_[index].round) {
        touches_.add(ball_of(index), nearest_on_prop(other, props_[index].position),
                     {travel, reach});
    } else if (builds_[other].round) {
        touches_.add(ball_of(other), nearest_on_prop(index, props_[other].position),
                     {-travel, reach});
        touches_.flip();
    } else if (knows_boxes_ && builds_[index].half_size && builds_[other].half_size) {
        touches_.add(box_of(index), box_of(other), {travel, reach});
    } else {
        touches_.add(shape_of(index), shape_of(other), {travel, reach});
    }
}

std::optional<Touch> TouchFinder::touch_with(std::uint32_t index, const Capsule& player,
                                             float travel) {
    const auto on_axis = [&](float y) {
        const float height = std::min(y - player.bottom.y, player.height - player.radius);
        return player.bottom + upward(std::max(height, player.radius));
    };
    const Vec3 first_guess = on_axis(props_[index].position.y);
    const Vec3 centre = on_axis(nearest_on_prop(index, first_guess).point.y);
    return touch_with(index, Ball{centre, player.radius}, travel);
}

std::optional<Touch> TouchFinder::touch_with(std::uint32_t index, const Ball& ball, float travel) {
    const Nearest nearest = nearest_on_prop(index, ball.centre);
    const float gap = nearest.distance - ball.radius;
    if (gap <= reach_of(index) + travel) {
        return Touch{nearest.point, -nearest.normal, gap};
    }
    return std::nullopt;
}

}  // namespace footfall::props

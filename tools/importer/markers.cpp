#include "tools/importer/markers.hpp"

#include "sim/collision/prop_shape.hpp"
#include "sim/math/angle.hpp"
#include "sim/rules/game/markers.hpp"
#include "tools/importer/spawns/spawns.hpp"
#include "tools/importer/weld.hpp"

namespace footfall::importer {
namespace {

std::vector<Place> distinct(std::vector<Place> points) {
    std::ranges::sort(points);
    points.erase(std::unique(points.begin(), points.end()), points.end());
    return points;
}

Place mean_of(const std::vector<Place>& points) {
    Place sum;
    for (const Place point : points) {
        sum = sum + point;
    }
    return sum * (1.0 / static_cast<double>(points.size()));
}

/// Where an arrow or a cone points, seen from above: one tip must stand out clearly.
std::optional<Vec2> pointing_of(const std::vector<Place>& points) {
    const Place middle = mean_of(points);
    const auto from_middle = [&](Place point) { return horizontal(narrowed(point - middle)); };
    const auto distance = [&](Place point) { return length(from_middle(point)); };
    const Vec2 tip = from_middle(std::ranges::max(points, {}, distance));
    const bool rivalled = std::ranges::any_of(points, [&](Place point) {
        return distance(point) >= 0.85F * length(tip) &&
               dot(normalized(from_middle(point)), normalized(tip)) < 0.999F;
    });
    // An arrow is as wide on its left as on its right, which a lopsided shape is not.
    const auto aside = [&](Place point) { return cross(normalized(tip), from_middle(point)); };
    const auto [left, right] = std::ranges::minmax(points, {}, aside);
    const bool lopsided = std::abs(aside(left) + aside(right)) >= 0.05F * aside(right);
    return rivalled || lopsided ? std::nullopt : std::optional{tip};
}

float facing_of(const Marker& marker, const std::vector<Place>& points) {
    if (const auto pointing = points.empty() ? std::nullopt : pointing_of(points)) {
        return yaw_of(*pointing);
    }
    const Frame frame = marker.frame.value_or(Frame{});
    const Vec2 forward = horizontal(normalized(narrowed(frame.z * -1)));
    // Older Blenders export an empty with its Z up, and so with its Y forward.
    return yaw_of(length(forward) > 0.01F ? forward : horizontal(narrowed(frame.y)));
}

/// The rotation in a frame that may also scale, shear or mirror.
Quat rotation_of(const Frame& frame) {
    const Vec3 x = normalized(narrowed(frame.x));
    const Vec3 z = normalized(cross(x, narrowed(frame.y)));
    if (length(z) == 0) {
        return {};
    }
    const Vec3 y = cross(z, x);
    // Each row is the quaternion times one of its own components; the longest is the most exact.
    const std::array<Quat, 4> rows{{{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                                    {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                    {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                                    {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}}};
    const auto size = [](Quat q) {
        return std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    };
    const Quat q = std::ranges::max(rows, {}, size);
    return {q.x / size(q), q.y / size(q), q.z / size(q), q.w / size(q)};
}

/// `points` are about the middle of their bounds.
PropShape shape_like(const std::vector<Vec3>& points, Vec3 size) {
    const Vec3 half = size / 2;
    const float slack = 0.02F * length(half);
    const auto near_corner = [&](unsigned bits) {
        const Vec3 corner{(bits & 1U) != 0 ? half.x : -half.x, (bits & 2U) != 0 ? half.y : -half.y,
                          (bits & 4U) != 0 ? half.z : -half.z};
        return std::ranges::any_of(points, [&](Vec3 at) { return length(at - corner) <= slack; });
    };
    if (std::ranges::all_of(std::array{0U, 1U, 2U, 3U, 4U, 5U, 6U, 7U}, near_corner)) {
        return PropShape::box;
    }
    const float radius = std::max({half.x, half.y, half.z});
    const bool round = std::ranges::all_of(
        points, [&](Vec3 at) { return std::abs(length(at) - radius) <= slack; });
    const bool even = std::min({half.x, half.y, half.z}) > 0.9F * radius;
    return round && even && points.size() >= 26 ? PropShape::sphere : PropShape::hull;
}

/// Keeps a hull's points about their mean, which is inside it and near its centre of mass.
void fit_hull(PropSpec& prop, const std::vector<Vec3>& points) {
    std::vector<Place> kept;
    for (const Vec3 point : props::outermost(points)) {
        kept.push_back(widened(point));
    }
    const Place centre = mean_of(kept);
    for (const Place point : kept) {
        prop.points.push_back(narrowed(point - centre));
    }
    // A flat or tiny mesh can leave fewer than the four points that a hull must have.
    prop.points.resize(std::max<std::size_t>(prop.points.size(), 4), prop.points.front());
    prop.position += rotated(narrowed(centre), prop.rotation);
}

}  // namespace

Spawn spawn_from(const Marker& marker, const LevelTree& tree, const CapsuleTuning& capsule) {
    const std::vector<Place> points = distinct(marker.surface.vertices);
    const float yaw = wrapped(facing_of(marker, points));
    if (points.empty()) {
        return {narrowed(marker.frame.value_or(Frame{}).origin), yaw};
    }
    // Measured along the facing, so that the middle does not depend on how the marker is turned.
    const SinCos angle = sin_cos(yaw);
    Box own;
    for (const Place point : points) {
        own = including(own, turned(narrowed(point), {-angle.sin, angle.cos}));
    }
    const Vec2 middle = horizontal(turned(lerp(own.min, own.max, 0.5F), angle));
    // A marker is often half sunk in the floor, its own origin having been put there.
    const Vec3 top = with_height(middle, own.max.y);
    const Vec3 bottom = with_height(middle, own.min.y);
    const std::optional<Hit> floor = tree.raycast(top, bottom - upward(0.01F));
    return {floor ? resting_place(tree, lerp(top, bottom - upward(0.01F), floor->fraction), capsule)
                  : bottom,
            yaw};
}

Spawn place_of(const Marker& marker) {
    const float yaw = wrapped(facing_of(marker, {}));
    if (marker.surface.vertices.empty()) {
        return {narrowed(marker.frame.value_or(Frame{}).origin), yaw};
    }
    return {bottom_of(bounds_of(weld(marker.surface, {}))), yaw};
}

Volume volume_from(const Marker& marker) {
    return {marker.name, marker.role == Role::kill ? VolumeKind::kill : VolumeKind::trigger,
            weld(marker.surface, {})};
}

Platform platform_from(const Marker& marker) {
    const Place centre = marker.frame.value_or(Frame{}).origin;
    const Settings& settings = marker.settings;
    Platform platform{.mesh = weld(marker.surface, centre),
                      .speed = static_cast<float>(settings.speed.value_or(2)),
                      .spin = static_cast<float>(settings.spin.value_or(0)),
                      .starts_at_rest = settings.starts_at_rest};
    for (const Place point : settings.path.empty() ? std::vector{centre} : settings.path) {
        platform.path.push_back(narrowed(point));
    }
    return platform;
}

PropSpec prop_from(const Marker& marker) {
    PropSpec prop{.rotation = rotation_of(marker.frame.value_or(Frame{}))};
    prop.mass = static_cast<float>(marker.settings.mass.value_or(prop.mass));
    prop.friction = static_cast<float>(marker.settings.friction.value_or(prop.friction));
    prop.surface =
        marker.surface.patches.empty() ? 0 : marker.surface.patches.front().finish.surface;

    const Place anchor = marker.surface.vertices.front();
    std::vector<Vec3> points;
    Box own;
    for (const Place point : distinct(marker.surface.vertices)) {
        own = including(
            own, points.emplace_back(rotated(narrowed(point - anchor), inverse(prop.rotation))));
    }
    const Vec3 middle = lerp(own.min, own.max, 0.5F);
    for (Vec3& point : points) {
        point -= middle;
    }
    prop.position = narrowed(anchor) + rotated(middle, prop.rotation);
    prop.size = own.max - own.min;
    prop.shape = marker.settings.shape.value_or(shape_like(points, prop.size));
    if (prop.shape == PropShape::sphere) {
        prop.size = Vec3{1, 1, 1} * std::max({prop.size.x, prop.size.y, prop.size.z});
    } else if (prop.shape == PropShape::hull) {
        fit_hull(prop, points);
    }
    return prop;
}

}  // namespace footfall::importer

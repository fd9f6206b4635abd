#include "sim/state/level.hpp"

#include "sim/state/hull.hpp"
#include "sim/state/surfaces.hpp"
#include "sim/text/plural.hpp"

namespace footfall {
namespace {

/// In all of a level's volumes and platforms together, since each session has its own copy.
constexpr std::size_t max_part_triangles = 1'000'000;
/// In all of a level's paths together, since each tick measures them.
constexpr std::size_t max_path_points = 65536;

bool in_range(float value, float low, float high) {
    return value >= low && value <= high;
}

bool in_level(Vec3 point) {
    return std::fabs(point.x) <= max_coordinate && std::fabs(point.y) <= max_coordinate &&
           std::fabs(point.z) <= max_coordinate;
}

Result<> check_count(std::size_t count, std::size_t limit, const std::string& things) {
    if (count > limit) {
        return fail("it has " + std::to_string(count) + " " + things + "; the limit is " +
                    std::to_string(limit));
    }
    return {};
}

Result<> check_points(const std::vector<Vec3>& points, std::size_t limit) {
    if (!std::ranges::all_of(points, in_level)) {
        return fail("a point is not finite, or is more than 32768 m from the level's middle");
    }
    return check_count(points.size(), limit, "points");
}

Result<> check_mesh(const Mesh& mesh, std::size_t limit) {
    for (const auto& triangle : mesh.triangles) {
        if (std::ranges::max(triangle) >= mesh.vertices.size()) {
            return fail("index " + std::to_string(std::ranges::max(triangle)) + " is past the " +
                        quantity(mesh.vertices.size(), "vertex", "vertices"));
        }
    }
    return check_count(mesh.triangles.size(), limit, "triangles").and_then([&] {
        return check_points(mesh.vertices, 3 * limit);
    });
}

Result<> check_name(const std::string& name) {
    return check_count(name.size(), max_name_bytes, "bytes in its name");
}

Result<> check_part(const Spawn& spawn) {
    if (!std::isfinite(spawn.yaw)) {
        return fail("its yaw is not finite");
    }
    return check_points({spawn.position}, 1);
}

Result<> check_part(const Marker& marker) {
    return check_part(Spawn{marker.position, marker.yaw}).and_then([&] {
        return check_table(marker.properties);
    });
}

Result<> check_part(const Volume& volume) {
    if (volume.kind > VolumeKind::kill) {
        return fail("its kind is unknown");
    }
    return check_mesh(volume.mesh, max_shape_triangles);
}

Result<> check_part(const Platform& platform) {
    if (platform.path.empty() || platform.mesh.triangles.empty()) {
        return fail("it needs a shape and at least one point in its path");
    }
    if (!in_range(platform.speed, 0, 100) || !in_range(platform.spin, -720, 720)) {
        return fail("its speed must be from 0 to 100, and its spin from -720 to 720");
    }
    return check_points(platform.path, max_shape_triangles).and_then([&] {
        return check_mesh(platform.mesh, max_shape_triangles);
    });
}

Result<> check_part(const PropSpec& prop) {
    const auto sized = [](float edge) { return in_range(edge, 0.01F, 100); };
    const auto in_reach = [](Vec3 point) { return length(point) <= max_hull_radius; };
    const Quat& q = prop.rotation;
    if (prop.shape > PropShape::hull) {
        return fail("its shape is unknown");
    }
    if (prop.shape == PropShape::hull && prop.points.size() < 4) {
        return fail("a hull needs at least 4 points");
    }
    if (!is_finite(prop.size) || (prop.shape != PropShape::hull && !sized(prop.size.x)) ||
        (prop.shape == PropShape::box && !(sized(prop.size.y) && sized(prop.size.z)))) {
        return fail("its size must be from 0.01 to 100");
    }
    if (!in_range(prop.mass, 0.01F, 1e6F) || !in_range(prop.friction, 0, 10)) {
        return fail("its mass must be from 0.01 to 1000000, and its friction from 0 to 10");
    }
    if (!in_range(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w, 0.99F, 1.01F)) {
        return fail("its rotation is not a unit quaternion");
    }
    if (!std::ranges::all_of(prop.points, in_reach)) {
        return fail("a point of its hull is not finite, or is more than 100 m from its centre");
    }
    return check_points({prop.position}, 1).and_then([&] {
        return check_count(prop.points.size(), max_hull_points, "points in its hull");
    });
}

Result<> check_part(const Ladder& ladder) {
    const Vec3 rise = ladder.top - ladder.foot;
    if (!(rise.y >= 0.01F && length(horizontal(rise)) <= rise.y)) {
        return fail("its top must be above its foot, and it may lean by at most 45 degrees");
    }
    if (!in_range(ladder.width, 0, max_coordinate) || !in_range(ladder.yaw, -360, 360)) {
        return fail("its width or its yaw makes no sense");
    }
    return check_points({ladder.foot, ladder.top}, 2);
}

Result<> check_part(const std::string& surface) {
    return check_surface_name(surface);
}

/// Whether each surface and platform that a part names is there.
Result<> check_references(const Level& level) {
    const auto is_known = [&](SurfaceId surface) { return surface <= level.surfaces.size(); };
    const auto is_sound = [&](const Mesh& mesh) {
        return (mesh.surfaces.empty() || mesh.surfaces.size() == mesh.triangles.size()) &&
               std::ranges::all_of(mesh.surfaces, is_known);
    };
    if (!is_sound(level.mesh) || !std::ranges::all_of(level.platforms, is_sound, &Platform::mesh) ||
        !std::ranges::all_of(level.props, is_known, &PropSpec::surface)) {
        return fail("its triangles and props do not fit its list of surfaces");
    }
    if (std::ranges::any_of(level.ladders, [&](const Ladder& ladder) {
            return ladder.platform > level.platforms.size();
        })) {
        return fail("a ladder is on a platform that it lacks");
    }
    return {};
}

template <class Part>
Result<> check_parts(const std::vector<Part>& parts, std::size_t limit, const std::string& noun) {
    for (std::size_t i = 0; i < parts.size(); ++i) {
        Result<> checked = check_part(parts[i]);
        if constexpr (requires { parts[i].name; }) {
            checked = checked.and_then([&] { return check_name(parts[i].name); });
        }
        if constexpr (requires { parts[i].label; }) {
            checked = checked.and_then([&] { return check_name(parts[i].label.value); });
        }
        if (!checked) {
            return fail(noun + " " + std::to_string(i + 1) + ": " + checked.error().message);
        }
    }
    return check_count(parts.size(), limit, noun + "s");
}

Result<> check_object_names(const Level& level) {
    if (!level.objects.value) {
        return {};
    }
    const auto& [solids, spawns] = *level.objects.value;
    const auto fits = [](const std::string& name) { return name.size() <= max_name_bytes; };
    if (!std::ranges::all_of(solids, fits, &SolidObject::name) ||
        !std::ranges::all_of(spawns, fits) ||
        !std::ranges::is_sorted(solids, {}, &SolidObject::end) ||
        (!solids.empty() && solids.back().end > level.mesh.triangles.size()) ||
        (!spawns.empty() && spawns.size() != level.spawns.size())) {
        return fail("the names of its objects do not fit its triangles and spawn points");
    }
    return check_count(solids.size(), max_solid_objects, "named solid objects");
}

Result<> check_totals(const Level& level) {
    std::size_t triangles = 0;
    std::size_t path_points = 0;
    for (const Volume& volume : level.volumes) {
        triangles += volume.mesh.triangles.size();
    }
    for (const Platform& platform : level.platforms) {
        triangles += platform.mesh.triangles.size();
        path_points += platform.path.size();
    }
    std::size_t property_bytes = 0;
    for (const Marker& marker : level.markers) {
        property_bytes += size_of(marker.properties);
    }
    return check_count(triangles, max_part_triangles, "triangles in its volumes and platforms")
        .and_then([&] { return check_count(path_points, max_path_points, "points in its paths"); })
        .and_then(
            [&] { return check_count(property_bytes, max_property_bytes, "bytes of properties"); });
}

}  // namespace

Box bounds_of(const Mesh& mesh) {
    Box bounds;
    for (const Vec3 vertex : mesh.vertices) {
        bounds = including(bounds, vertex);
    }
    return bounds;
}

void add_quad(Mesh& mesh, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), {a, b, c, d});
    mesh.triangles.push_back({first, first + 1, first + 2});
    mesh.triangles.push_back({first, first + 2, first + 3});
}

void add_box(Mesh& mesh, const Box& box) {
    const auto corner = [&](unsigned bits) {
        return Vec3{(bits & 1U) != 0 ? box.max.x : box.min.x,
                    (bits & 2U) != 0 ? box.max.y : box.min.y,
                    (bits & 4U) != 0 ? box.max.z : box.min.z};
    };
    constexpr std::array<std::array<unsigned, 4>, 6> faces{
        {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
    for (const auto& face : faces) {
        add_quad(mesh, corner(face[0]), corner(face[1]), corner(face[2]), corner(face[3]));
    }
}

Mesh box_mesh(Vec3 size) {
    Mesh mesh;
    add_box(mesh, {size * -0.5F, size * 0.5F});
    return mesh;
}

Result<> check_level(const Level& level) {
    if (!std::ranges::all_of(level.origin, [](double axis) { return std::fabs(axis) < 1e12; })) {
        return fail("its origin is not finite");
    }
    return check_mesh(level.mesh, max_level_triangles)
        .and_then([&] { return check_parts(level.spawns, max_spawns, "spawn point"); })
        .and_then([&] { return check_parts(level.volumes, max_volumes, "volume"); })
        .and_then([&] { return check_parts(level.platforms, max_platforms, "platform"); })
        .and_then([&] { return check_parts(level.props, max_props, "prop"); })
        .and_then([&] { return check_parts(level.markers, max_markers, "marker"); })
        .and_then([&] { return check_parts(level.surfaces, max_surfaces, "surface"); })
        .and_then([&] { return check_parts(level.ladders, max_ladders, "ladder"); })
        .and_then([&] { return check_references(level); })
        .and_then([&] { return check_object_names(level); })
        .and_then([&] { return check_totals(level); });
}

}  // namespace footfall

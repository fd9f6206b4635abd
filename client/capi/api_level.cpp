// Reading what never changes: the level's shapes, its spawn points and the tuning.

#include "client/capi/handle.hpp"

namespace footfall::capi {
namespace {

/// The level and its volumes are places in the world; platforms and props are about their centres.
FootfallShape lend_mesh(FootfallClient& client, FootfallPart part, std::uint32_t index,
                        const Mesh& mesh) {
    const Axes axes = client.axes();
    FootfallClient::Triangles& lent = client.shapes[{part, index}];
    if (lent.vertices.empty()) {
        const bool in_world = part == FOOTFALL_PART_LEVEL || part == FOOTFALL_PART_VOLUME;
        lent.vertices.reserve(mesh.vertices.size());
        lent.indices.reserve(3 * mesh.triangles.size());
        for (const Vec3 vertex : mesh.vertices) {
            lent.vertices.push_back(in_world ? axes.place(vertex) : axes.vector(vertex));
        }
        for (const auto& triangle : mesh.triangles) {
            lent.indices.insert(lent.indices.end(), triangle.begin(), triangle.end());
        }
    }
    return {.kind = FOOTFALL_SHAPE_MESH,
            .name = "",
            .vertices = lent.vertices.data(),
            .indices = lent.indices.data(),
            .vertex_count = static_cast<std::uint32_t>(lent.vertices.size()),
            .triangle_count = static_cast<std::uint32_t>(lent.indices.size() / 3)};
}

FootfallShape lend_volume(FootfallClient& client, std::uint32_t index) {
    const Volume& volume = element(client.scene().level->volumes, index);
    FootfallShape shape = lend_mesh(client, FOOTFALL_PART_VOLUME, index, volume.mesh);
    shape.kind = volume.kind == VolumeKind::kill ? FOOTFALL_SHAPE_KILL : FOOTFALL_SHAPE_TRIGGER;
    shape.name = volume.name.c_str();
    return shape;
}

FootfallShape lend_platform(FootfallClient& client, std::uint32_t index) {
    const Platform& platform = element(client.scene().level->platforms, index);
    FootfallShape shape = lend_mesh(client, FOOTFALL_PART_PLATFORM, index, platform.mesh);
    shape.name = platform.name.c_str();
    return shape;
}

FootfallShape lend_prop(FootfallClient& client, std::uint32_t index) {
    static_assert(static_cast<int>(PropShape::hull) == FOOTFALL_SHAPE_HULL - FOOTFALL_SHAPE_BOX);
    const PropSpec& prop = element(client.scene().level->props, index);
    const Mesh mesh = prop.shape == PropShape::box ? box_mesh(prop.size) : Mesh{prop.points, {}};
    FootfallShape shape = lend_mesh(client, FOOTFALL_PART_PROP, index, mesh);
    shape.kind = FOOTFALL_SHAPE_BOX + static_cast<FootfallShapeKind>(prop.shape);
    shape.extent = client.axes().extent(prop.size);
    shape.mass = prop.mass;
    shape.name = prop.name.c_str();
    return shape;
}

FootfallShape lend_shape(FootfallClient& client, FootfallPart part, std::uint32_t index) {
    const Level& level = *client.scene().level;
    switch (part) {
        case FOOTFALL_PART_LEVEL:
            require(index == 0, "the level has one shape, whose index is 0");
            return lend_mesh(client, part, index, level.mesh);
        case FOOTFALL_PART_VOLUME:
            return lend_volume(client, index);
        case FOOTFALL_PART_PLATFORM:
            return lend_platform(client, index);
        case FOOTFALL_PART_PROP:
            return lend_prop(client, index);
        default:
            refuse(FOOTFALL_ERROR_ARGUMENT, "part is not a FOOTFALL_PART_* value");
    }
}

}  // namespace
}  // namespace footfall::capi

using namespace footfall;
using namespace footfall::capi;

FootfallResult footfall_get_level(const FootfallClient* client, FootfallLevel* level) {
    return guarded([&] {
        const Scene& scene = present(client, "client").scene();
        const auto origin = client->axes().exact(scene.level->origin);
        write_struct({.tick_rate = scene.tick_rate,
                      .origin = {origin[0], origin[1], origin[2]},
                      .spawn_count = count_of(scene.level->spawns),
                      .volume_count = count_of(scene.level->volumes),
                      .platform_count = count_of(scene.level->platforms),
                      .prop_count = count_of(scene.level->props)},
                     level, "level");
    });
}

FootfallResult footfall_get_shape(FootfallClient* client, FootfallPart part, uint32_t index,
                                  FootfallShape* shape) {
    return guarded(
        [&] { write_struct(lend_shape(present(client, "client"), part, index), shape, "shape"); });
}

FootfallResult footfall_get_spawn(const FootfallClient* client, uint32_t index,
                                  FootfallSpawn* spawn) {
    return guarded([&] {
        const Spawn& point = element(present(client, "client").scene().level->spawns, index);
        const Axes axes = client->axes();
        write_struct({.position = axes.place(point.position), .yaw = axes.yaw(point.yaw)}, spawn,
                     "spawn");
    });
}

FootfallResult footfall_get_surface_name(const FootfallClient* client, uint32_t surface,
                                         const char** name) {
    return guarded([&] {
        const Level& level = *present(client, "client").scene().level;
        present(name, "name") = surface == 0 ? "" : element(level.surfaces, surface - 1).c_str();
    });
}

FootfallResult footfall_get_tuning(const FootfallClient* client, const char* key, double* value) {
    return footfall_get_class_tuning(client, 0, key, value);
}

FootfallResult footfall_get_class_tuning(const FootfallClient* client, uint32_t player_class,
                                         const char* key, double* value) {
    return guarded([&] {
        const Scene& scene = present(client, "client").scene();
        require(player_class <= scene.classes.size(), "the game has no such class");
        const Tuning& tuning = scene.tuning_of(static_cast<std::uint8_t>(player_class));
        present(value, "value") = value_named(read_tuning_key(key, tuning), tuning).value_or(0);
    });
}

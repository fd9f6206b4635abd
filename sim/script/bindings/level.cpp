// The level: its markers, volumes, platforms and props, and rays. A handle's id is an index.

#include <algorithm>

#include "sim/rules/game/bodies.hpp"
#include "sim/rules/game/queries.hpp"
#include "sim/script/arguments.hpp"
#include "sim/script/tables.hpp"

namespace footfall::script {
namespace {

std::span<const std::uint32_t> parts_named(Runtime& runtime, const LevelNames::Index& index,
                                           std::string_view sort, std::string_view name) {
    runtime.vm.charge(20);
    const auto found = index.find(name);
    if (found == index.end()) {
        // The search for the nearest name grows with the level.
        runtime.vm.charge(20 * static_cast<std::int64_t>(index.size()));
        std::vector<std::string_view> known;
        for (const auto& entry : index) {
            known.push_back(entry.first);
        }
        runtime.vm.raise(
            "the level has no " + unknown_name(sort, name, known) +
            (known.empty() ? ", nor any other; `footfall level FILE` lists what a level has" : ""));
    }
    return found->second;
}

/// By its name, or by its id, which counts from 1.
std::uint32_t body_argument(Runtime& runtime, Value which, const LevelNames::Index& index,
                            const std::string& sort, std::size_t count) {
    if (which.is_number()) {
        return static_cast<std::uint32_t>(
            to_whole(runtime.vm, which, "an id", 1, static_cast<std::int64_t>(count)) - 1);
    }
    return parts_named(runtime, index, sort, runtime.vm.to_text(which, "a name")).front();
}

Value list_by_prefix(Runtime& runtime, const Call& call, const auto& parts, std::uint16_t type) {
    const std::string_view prefix = call[0].is_nil() ? "" : call.text(0);
    runtime.vm.charge(2 * static_cast<std::int64_t>(parts.size()));
    const Value list = runtime.vm.table();
    for (std::uint32_t i = 0, count = 0; i < parts.size(); ++i) {
        if (parts[i].name.starts_with(prefix)) {
            runtime.vm.set(list, Value{++count}, Handle{type, 0, i});
        }
    }
    return list;
}

Cast cast_argument(Runtime& runtime, const Call& call, Value radius) {
    Vm& vm = runtime.vm;
    const Cast way{.from = to_place(vm, call[0], "the start of a ray"),
                   .to = to_place(vm, call[1], "the end of a ray"),
                   .radius = radius.is_nil() ? 0 : to_float(vm, radius, "a ray's radius", 0, 5)};
    // A sphere is tested against all the triangles that it comes near.
    vm.charge(200 + static_cast<std::int64_t>(length(way.to - way.from) * (1 + 100 * way.radius)));
    return way;
}

Value cast_value(Runtime& runtime, const CastHit& hit) {
    const Value value = hit_value(runtime, hit.position, hit.normal, hit.player, hit.body);
    runtime.vm.set(value, "distance", hit.distance);
    return value;
}

std::uint32_t platform_argument(Runtime& runtime, const Call& call) {
    const Level& level = *runtime.scene.level;
    runtime.vm.charge(100 +
                      20 * static_cast<std::int64_t>(level.platforms.size() + level.props.size()));
    return call.handle(0, runtime.types.platform).id;
}

}  // namespace

std::span<const std::uint32_t> volumes_named(Runtime& runtime, std::string_view name) {
    return parts_named(runtime, runtime.names.volumes, "volume", name);
}

void charge_for_volume(Runtime& runtime, std::uint32_t volume) {
    runtime.vm.charge(
        10 * static_cast<std::int64_t>(runtime.scene.level->volumes[volume].mesh.triangles.size()));
}

Value hit_value(Runtime& runtime, Vec3 position, Vec3 normal, PlayerId player, BodyId body) {
    Vm& vm = runtime.vm;
    const Level& level = *runtime.scene.level;
    const auto platforms = static_cast<std::uint32_t>(level.platforms.size());
    const Value hit = vm.table(0, 8);
    vm.set(hit, "position", vm.vec3(position));
    vm.set(hit, "normal", vm.vec3(normal));
    if (player != 0) {
        vm.set(hit, "player", runtime.player_value(player));
    } else if (body > 0 && body <= platforms) {
        vm.set(hit, "platform", Handle{runtime.types.platform, 0, body - 1});
    } else if (body > platforms && body - platforms <= level.props.size()) {
        vm.set(hit, "prop", Handle{runtime.types.prop, 0, body - platforms - 1});
    }
    return hit;
}

Value level_marker(Runtime& runtime, Call& call) {
    return Handle{runtime.types.marker, 0,
                  parts_named(runtime, runtime.names.markers, "marker", call.text(0)).front()};
}

Value level_markers(Runtime& runtime, Call& call) {
    return list_by_prefix(runtime, call, runtime.names.places, runtime.types.marker);
}

Value level_has(Runtime& runtime, Call& call) {
    const std::string_view name = call.text(0);
    const LevelNames& names = runtime.names;
    runtime.vm.charge(60);
    return names.markers.contains(name) || names.platforms.contains(name) ||
           names.props.contains(name);
}

Value level_place(Runtime& runtime, Call& call) {
    const auto along = [&](int axis) {
        const double offset = call.number(axis) - runtime.scene.level->origin[axis];
        return to_float(runtime.vm, offset, "a coordinate of level.place");
    };
    return runtime.vm.vec3({along(0), along(1), along(2)});
}

Value level_contains(Runtime& runtime, Call& call) {
    const auto volumes = volumes_named(runtime, call.text(0));
    const Capsule point{to_place(runtime.vm, call[1], "the position of level.contains"), 0.001F,
                        0.002F};
    return std::ranges::any_of(volumes, [&](std::uint32_t volume) {
        charge_for_volume(runtime, volume);
        return runtime.scratch->volumes[volume].holds(point);
    });
}

Value level_platform(Runtime& runtime, Call& call) {
    return Handle{runtime.types.platform, 0,
                  body_argument(runtime, call[0], runtime.names.platforms, "platform",
                                runtime.scene.level->platforms.size())};
}

Value level_prop(Runtime& runtime, Call& call) {
    return Handle{runtime.types.prop, 0,
                  body_argument(runtime, call[0], runtime.names.props, "prop",
                                runtime.scene.level->props.size())};
}

Value level_props(Runtime& runtime, Call& call) {
    return list_by_prefix(runtime, call, runtime.scene.level->props, runtime.types.prop);
}

Value level_ray(Runtime& runtime, Call& call) {
    const Cast way = cast_argument(runtime, call, call[2]);
    const LevelTree& tree = *runtime.scene.tree;
    const std::optional<Hit> hit =
        way.radius > 0 ? tree.sweep(way.from, way.to, way.radius) : tree.raycast(way.from, way.to);
    return hit ? cast_value(runtime, {lerp(way.from, way.to, hit->fraction), hit->normal,
                                      length(way.to - way.from) * hit->fraction})
               : Value{};
}

Value query_ray(Runtime& runtime, Call& call) {
    Vm& vm = runtime.vm;
    const Value options = to_options(vm, call[2], Owner::ray_options, "query.ray");
    Cast way = cast_argument(runtime, call, vm.get(options, "radius"));
    way.attacker = runtime.optional_player(vm.get(options, "attacker"), "`attacker`");
    way.players = to_flag(vm, vm.get(options, "players"), "`players`", true);
    way.solids = to_flag(vm, vm.get(options, "solids"), "`solids`", true);
    vm.charge(static_cast<std::int64_t>(8 * (way.players ? runtime.world->players.size() : 0) +
                                        4 * runtime.scratch->solids.bodies().size()));
    const std::optional<CastHit> hit = cast(*runtime.scratch, *runtime.world, way);
    return hit ? cast_value(runtime, *hit) : Value{};
}

Value get_marker_name(Runtime& runtime, Handle self) {
    return runtime.vm.text(runtime.names.places[self.id].name);
}

Value get_marker_position(Runtime& runtime, Handle self) {
    return runtime.vm.vec3(runtime.names.places[self.id].position);
}

Value get_marker_yaw(Runtime& runtime, Handle self) {
    return runtime.names.places[self.id].yaw;
}

Value get_marker_properties(Runtime& runtime, Handle self) {
    const Table* properties = runtime.names.places[self.id].properties;
    return properties != nullptr ? to_lua_table(runtime.vm, *properties) : runtime.vm.table();
}

Value get_platform_name(Runtime& runtime, Handle self) {
    return runtime.vm.text(runtime.scene.level->platforms[self.id].name);
}

Value get_platform_position(Runtime& runtime, Handle self) {
    return runtime.vm.vec3(runtime.scratch->solids.bodies()[self.id].pose().position);
}

Value platform_go_to(Runtime& runtime, Call& call) {
    const std::uint32_t platform = platform_argument(runtime, call);
    const auto waypoints = std::ssize(runtime.scene.level->platforms[platform].path);
    const std::int64_t waypoint = to_whole(runtime.vm, call[1], "the waypoint", 1, waypoints);
    runtime.vm.charge(4 * waypoints);
    send_platform(*runtime.scratch, *runtime.world, platform,
                  static_cast<std::size_t>(waypoint - 1));
    return {};
}

Value platform_stop(Runtime& runtime, Call& call) {
    stop_platform(*runtime.scratch, *runtime.world, platform_argument(runtime, call));
    return {};
}

Value platform_start(Runtime& runtime, Call& call) {
    start_platform(*runtime.scratch, *runtime.world, platform_argument(runtime, call));
    return {};
}

Value get_prop_id(Runtime& /*runtime*/, Handle self) {
    return self.id + 1;
}

Value get_prop_name(Runtime& runtime, Handle self) {
    return runtime.vm.text(runtime.scene.level->props[self.id].name);
}

Value get_prop_mass(Runtime& runtime, Handle self) {
    return runtime.scene.level->props[self.id].mass;
}

Value get_prop_position(Runtime& runtime, Handle self) {
    return runtime.vm.vec3(runtime.world->props[self.id].position);
}

Value get_prop_velocity(Runtime& runtime, Handle self) {
    return runtime.vm.vec3(runtime.world->props[self.id].velocity);
}

Value prop_push(Runtime& runtime, Call& call) {
    const std::uint32_t prop = call.handle(0, runtime.types.prop).id;
    runtime.vm.charge(20);
    push_prop(*runtime.scratch, *runtime.world, prop, call.vec3(1));
    return {};
}

Value prop_put_back(Runtime& runtime, Call& call) {
    const std::uint32_t prop = call.handle(0, runtime.types.prop).id;
    std::optional<Vec3> position;
    if (!call[1].is_nil()) {
        position = to_place(runtime.vm, call[1], "the position of prop:put_back");
    }
    runtime.vm.charge(100 + 20 * std::ssize(runtime.scratch->solids.bodies()));
    put_back_prop(*runtime.scratch, *runtime.world, prop, position);
    return {};
}

}  // namespace footfall::script

// Opening a local world, and the players that the caller adds to it.

#include <cmath>

#include "client/capi/handle.hpp"
#include "client/capi/local_game.hpp"
#include "proto/scene/level_file.hpp"
#include "sim/playground/playground.hpp"

namespace footfall::capi {
namespace {

constexpr std::size_t max_settings = 4096;
constexpr std::size_t max_given_scripts = 1024;

Level read_triangles(const FootfallLocalWorld& world, const Axes& axes) {
    require(world.triangle_count <= max_level_triangles &&
                world.vertex_count <= 3 * max_level_triangles,
            "world has more than 5,000,000 triangles or 15,000,000 vertices");
    const std::span vertices{&present(world.vertices, "world.vertices"), world.vertex_count};
    const std::uint32_t* indices = &present(world.indices, "world.indices");
    Level level;
    for (const FootfallVec3 vertex : vertices) {
        level.mesh.vertices.push_back(axes.from_place(vertex));
    }
    for (std::size_t i = 0; i < world.triangle_count; ++i) {
        level.mesh.triangles.push_back({indices[3 * i], indices[3 * i + 1], indices[3 * i + 2]});
    }
    return level;
}

Level read_level(const FootfallLocalWorld& world, FootfallAxes axes, const Tuning& tuning) {
    const bool cooked = world.cooked_level != nullptr || world.cooked_level_size != 0;
    const bool triangles = world.vertices != nullptr || world.indices != nullptr ||
                           world.vertex_count != 0 || world.triangle_count != 0;
    require(!(cooked && triangles), "world has both triangles and a cooked level");
    if (cooked) {
        require(world.cooked_level_size <= codec::max_level_file_bytes,
                "world.cooked_level_size is too large for a level");
        const auto* bytes = static_cast<const std::uint8_t*>(world.cooked_level);
        return accepted(codec::decode_level_file(
            {&present(bytes, "world.cooked_level"), world.cooked_level_size}));
    }
    return triangles ? read_triangles(world, {axes, {}})
                     : playground_level(tuning.ladder.enabled != 0);
}

Tuning read_tuning(const FootfallLocalWorld& world) {
    require(world.rules <= latest_rules_version,
            "world.rules is above footfall_latest_rules(), so it needs a later libfootfall");
    Tuning tuning = default_tuning(Rules{std::max(world.rules, first_rules_version)});
    if (world.preset != nullptr) {
        accepted(apply_preset(world.preset, tuning));
    }
    require(world.setting_count <= max_settings, "world.setting_count is above 4,096");
    for (std::size_t i = 0; i < world.setting_count; ++i) {
        const FootfallSetting& setting = (&present(world.settings, "world.settings"))[i];
        accepted(set_named(read_tuning_key(setting.key, tuning), tuning, setting.value));
    }
    return tuning;
}

/// It shares the level of `earlier`, if that is the same.
Scene read_scene(const FootfallLocalWorld& world, FootfallAxes axes,
                 const Scene* earlier = nullptr) {
    const std::uint32_t rate = world.tick_rate != 0 ? world.tick_rate : default_tick_rate;
    const Tuning tuning = read_tuning(world);
    require(world.script_count <= max_given_scripts, "world.script_count is above 1,024");
    ScriptFiles files;
    for (std::size_t i = 0; i < world.script_count; ++i) {
        const FootfallScriptFile& file = (&present(world.scripts, "world.scripts"))[i];
        files.push_back(
            {&present(file.name, "a script's name"), &present(file.text, "a script's text")});
    }
    Level level = read_level(world, axes, tuning);
    Scene scene = accepted(earlier != nullptr && level == *earlier->level
                               ? retuned({earlier->level, earlier->tree}, tuning, rate)
                               : make_scene(std::move(level), tuning, rate));
    return files.empty() ? scene : accepted(with_script(scene, std::move(files)));
}

std::optional<Vec3> read_place(const FootfallVec3* place, const Axes& axes) {
    return place != nullptr ? std::optional{axes.from_place(*place)} : std::nullopt;
}

LocalGame& local_game_of(FootfallClient* client) {
    auto* game = dynamic_cast<LocalGame*>(present(client, "client").game.get());
    if (game == nullptr) {
        refuse(FOOTFALL_ERROR_ARGUMENT, "client is not a local world");
    }
    return *game;
}

LocalGame& game_with_added_player(FootfallClient* client, PlayerId id) {
    LocalGame& game = local_game_of(client);
    if (id == LocalGame::own_id || !game.has_player(id)) {
        refuse(FOOTFALL_ERROR_NOT_FOUND, "no added player has the id " + std::to_string(id));
    }
    return game;
}

}  // namespace
}  // namespace footfall::capi

using namespace footfall;
using namespace footfall::capi;

uint32_t footfall_latest_rules() {
    return latest_rules_version;
}

FootfallResult footfall_open_local(const FootfallOptions* options, const FootfallLocalWorld* world,
                                   FootfallClient** client) {
    return guarded([&] {
        present(client, "client") = nullptr;
        const FootfallOptions chosen = read_options(options);
        const auto given = world != nullptr ? read_struct(world, "world") : FootfallLocalWorld{};
        const Scene scene = read_scene(given, chosen.axes);
        const Axes axes = axes_for(chosen, &scene);
        ValueCodec values;
        World start =
            make_world(scene, given.seed, given.seed,
                       values.table_of(given.params, given.param_count, axes, "world.params"));
        Join own{.position = read_place(given.start, axes),
                 .params = values.table_of(given.join_params, given.join_param_count, axes,
                                           "world.join_params")};
        auto game = accepted(LocalGame::open(scene, std::move(start), std::move(own)),
                             FOOTFALL_ERROR_ARGUMENT);
        if ((chosen.flags & FOOTFALL_OPTION_SYNC_EVENTS) != 0) {
            game->sync_events();
        }
        *client = make_client(std::move(game), chosen);
    });
}

FootfallResult footfall_reload_local(FootfallClient* client, const FootfallLocalWorld* world) {
    return guarded([&] {
        LocalGame& game = local_game_of(client);
        const Scene scene =
            read_scene(read_struct(world, "world"), client->options.axes, game.scene());
        require(scene.tick_rate == game.scene()->tick_rate,
                "world.tick_rate is not the one that the world was opened with");
        game.reload(scene);
        client->notice_scene();
    });
}

FootfallResult footfall_add_player(FootfallClient* client, const FootfallVec3* position, float yaw,
                                   uint32_t* id) {
    return guarded([&] {
        LocalGame& game = local_game_of(client);
        std::uint32_t& made = present(id, "id");
        require(std::isfinite(yaw), "yaw is not finite");
        const Axes axes = client->axes();
        made = accepted(
            game.add_player({.position = read_place(position, axes), .yaw = axes.from_yaw(yaw)}),
            FOOTFALL_ERROR_ARGUMENT);
    });
}

FootfallResult footfall_set_player_input(FootfallClient* client, uint32_t id,
                                         const FootfallInput* input) {
    return guarded([&] {
        LocalGame& game = game_with_added_player(client, id);
        game.set_input(id, read_input(*client, id, input));
    });
}

FootfallResult footfall_remove_player(FootfallClient* client, uint32_t id) {
    return guarded([&] {
        game_with_added_player(client, id).remove_player(id);
        client->held.erase(id);
    });
}

#include "tools/viewer/relay/messages.hpp"

#include <array>
#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/state/avatar.hpp"
#include "tools/lib/io/text.hpp"

namespace footfall::viewer {
namespace {

constexpr std::array drawn_keys{"capsule.radius", "capsule.height", "capsule.slope_limit",
                                "combat.health",  "combat.stagger", "combat.equip_time",
                                "roll.duration",  "land.duration",  "ik.ankle",
                                "weapon1.windup", "weapon2.windup"};
constexpr std::array phase_names{"connecting", "loading", "playing", "ended"};
constexpr std::array shape_names{"mesh", "trigger", "kill", "box", "sphere", "hull"};

void append(std::string& list, std::string_view element) {
    list += list.empty() ? "" : ",";
    list += element;
}

/// The inside of a JSON array of `element(0)` to `element(count - 1)`.
std::string listed(std::uint32_t count, const auto& element) {
    std::string list;
    for (std::uint32_t index = 0; index < count; ++index) {
        append(list, element(index));
    }
    return list;
}

std::string json(FootfallVec3 v) {
    return fmt::format("[{},{},{}]", v.x, v.y, v.z);
}

std::string json(FootfallQuat q) {
    return fmt::format("[{},{},{},{}]", q.x, q.y, q.z, q.w);
}

std::string json(const FootfallFoot& foot) {
    return fmt::format(R"({{"target":{},"rotation":{},"pitch":{},"roll":{}}})", json(foot.target),
                       json(foot.rotation), foot.pitch, foot.roll);
}

std::string json(const FootfallHand& hand) {
    return fmt::format(R"({{"target":{},"weight":{}}})", json(hand.target), hand.weight);
}

std::string json(const FootfallProjectile& shot) {
    return fmt::format(R"({{"weapon":{},"radius":{},"position":{},"velocity":{}}})", shot.weapon,
                       shot.radius, json(shot.position), json(shot.velocity));
}

std::string json(const FootfallBody& body) {
    return fmt::format(R"({{"position":{},"rotation":{}}})", json(body.position),
                       json(body.rotation));
}

std::string json(const FootfallSpawn& spawn) {
    return fmt::format(R"({{"position":{},"yaw":{}}})", json(spawn.position), spawn.yaw);
}

std::string json(const FootfallShape& shape) {
    const auto vertex = [&](std::uint32_t index) { return json(shape.vertices[index]); };
    return fmt::format(
        R"({{"kind":"{}","vertices":[{}],"indices":[{}],"extent":{}}})", shape_names.at(shape.kind),
        listed(shape.vertex_count, vertex),
        fmt::join(std::span{shape.indices, std::size_t{3} * shape.triangle_count}, ","),
        json(shape.extent));
}

/// Lists what `function(arguments..., index, &value)` gives for each index.
template <class Struct, class Function, class... Arguments>
std::string all_of(std::uint32_t count, Function function, Arguments... arguments) {
    return listed(count, [&](std::uint32_t index) {
        return json(get<Struct>(function, arguments..., index));
    });
}

template <class T>
std::string_view bytes_of(const T* values, std::size_t count) {
    return {reinterpret_cast<const char*>(values), count * sizeof(T)};
}

}  // namespace

std::string hello_message(std::string_view source, std::string_view title, bool spectate) {
    return fmt::format(R"({{"type":"hello","source":"{}","title":{},"spectate":{}}})", source,
                       io::json_string(title), spectate);
}

std::string failure_message(std::string_view text) {
    return fmt::format(R"({{"type":"failure","message":{}}})", io::json_string(text));
}

void send_level(Page& page, FootfallClient* client) {
    const auto solid = get<FootfallShape>(footfall_get_shape, client, FOOTFALL_PART_LEVEL, 0);
    std::string mesh{bytes_of(&solid.vertex_count, 1)};
    mesh += bytes_of(solid.vertices, solid.vertex_count);
    mesh += bytes_of(solid.indices, 3 * solid.triangle_count);
    page.send_binary(std::move(mesh));

    const auto level = get<FootfallLevel>(footfall_get_level, client);
    const auto setting = [&](std::uint32_t index) {
        double value = 0;
        footfall_get_tuning(client, drawn_keys.at(index), &value);
        return fmt::format(R"("{}":{})", drawn_keys.at(index), value);
    };
    const auto shapes = [&](FootfallPart part, std::uint32_t count) {
        return all_of<FootfallShape>(count, footfall_get_shape, client, part);
    };
    page.send_text(fmt::format(
        R"({{"type":"level","tickRate":{},"origin":[{}],"tuning":{{{}}},"spawns":[{}],)"
        R"("volumes":[{}],"platforms":[{}],"props":[{}]}})",
        level.tick_rate, fmt::join(level.origin, ","), listed(drawn_keys.size(), setting),
        all_of<FootfallSpawn>(level.spawn_count, footfall_get_spawn, client),
        shapes(FOOTFALL_PART_VOLUME, level.volume_count),
        shapes(FOOTFALL_PART_PLATFORM, level.platform_count),
        shapes(FOOTFALL_PART_PROP, level.prop_count)));
}

void append_player(std::string& list, const FootfallClient* client, const FootfallPlayer& player) {
    const char* name = "";
    footfall_get_player_name(client, player.id, &name);
    const auto has = [&](std::uint32_t flag) { return (player.flags & flag) != 0; };
    append(list,
           fmt::format(
               R"({{"id":{},"name":{},"position":{},"velocity":{},"yaw":{},"height":{},)"
               R"("health":{},"grounded":{},"nearGround":{},"farFall":{},"target":{},"weapon":{},)"
               R"("state":"{}","stateSeconds":{},"direction":"{}","variant":{},"action":"{}",)"
               R"("actionSeconds":{},"groundSpeed":{},"moveAngle":{},"stride":{},"pelvis":{},)"
               R"("feet":[{},{}],"hands":[{},{}]}})",
               player.id, io::json_string(name), json(player.position), json(player.velocity),
               player.yaw, player.height, player.health, has(FOOTFALL_PLAYER_GROUNDED),
               has(FOOTFALL_PLAYER_NEAR_GROUND), has(FOOTFALL_PLAYER_FAR_FALL), player.target,
               player.weapon, footfall_state_name(player.state), player.state_seconds,
               direction_names.at(player.direction), player.variant, action_names.at(player.action),
               player.action_seconds, player.ground_speed, player.move_angle, player.stride,
               player.pelvis, json(player.left_foot), json(player.right_foot),
               json(player.left_hand), json(player.right_hand)));
}

void append_events(std::string& list, const FootfallClient* client) {
    const auto status = get<FootfallStatus>(footfall_get_status, client);
    for (std::uint32_t index = 0; index < status.event_count; ++index) {
        const auto event = get<FootfallEvent>(footfall_get_event, client, index);
        append(list, fmt::format(R"({{"type":"{}","player":{},"other":{},"position":{}}})",
                                 footfall_event_name(event.type), event.player, event.other,
                                 json(event.position)));
    }
}

std::string frame_message(const FootfallClient* client, std::uint64_t tick, std::string_view events,
                          std::string_view more) {
    const auto status = get<FootfallStatus>(footfall_get_status, client);
    std::string players;
    for (std::uint32_t index = 0; index < status.player_count; ++index) {
        append_player(players, client, get<FootfallPlayer>(footfall_get_player, client, index));
    }
    return fmt::format(
        R"({{"type":"frame","phase":"{}","progress":{},"tick":{},"own":{},"predicting":{},)"
        R"("roundTrip":{},"loss":{},"corrections":{},"players":[{}],"projectiles":[{}],)"
        R"("platforms":[{}],"props":[{}],"events":[{}]{}}})",
        phase_names.at(status.phase), status.progress, tick, status.own_id, status.predicting != 0,
        status.round_trip, status.loss, status.corrections, players,
        all_of<FootfallProjectile>(status.projectile_count, footfall_get_projectile, client),
        all_of<FootfallBody>(status.platform_count, footfall_get_platform, client),
        all_of<FootfallBody>(status.prop_count, footfall_get_prop, client), events, more);
}

}  // namespace footfall::viewer

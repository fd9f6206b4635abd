#include <initializer_list>
#include <utility>

#include "bindings/godot/extension/client.hpp"
#include "bindings/godot/extension/values.hpp"

namespace footfall::godot {
namespace {

/// Sets the properties of one of the addon's typed objects.
void fill(Client& client, const Variant& object,
          std::initializer_list<std::pair<const char*, Variant>> properties) {
    for (const auto& [name, value] : properties) {
        object.set(client.name(name), value);
    }
}

Variant read_status(Client& client, Call call) {
    const FootfallStatus status = client.status();
    fill(client, call[0],
         {{"phase", status.phase},
          {"tick", status.tick},
          {"others_tick", status.others_tick},
          {"progress", status.progress},
          {"own_id", status.own_id},
          {"predicting", status.predicting != 0},
          {"event_count", status.event_count},
          {"round_trip", status.round_trip},
          {"loss", status.loss},
          {"corrections", status.corrections},
          {"snapshots", status.snapshots},
          {"bytes_received", status.bytes_received},
          {"bytes_sent", status.bytes_sent},
          {"scripted", status.scripted != 0},
          {"finished", status.finished != 0},
          {"scene_version", status.scene_version},
          {"level_version", status.level_version},
          {"reloading", status.reloading != 0},
          {"ending", status.ending}});
    return true;
}

void fill_foot(Client& client, const Variant& object, const FootfallFoot& foot, bool planted,
               float swing) {
    fill(client, object,
         {{"target", foot.target},
          {"rotation", foot.rotation},
          {"offset", foot.offset},
          {"pitch", foot.pitch},
          {"roll", foot.roll},
          {"planted", planted},
          {"swing", swing}});
}

void fill_hand(Client& client, const Variant& object, const FootfallHand& hand) {
    fill(client, object, {{"target", hand.target}, {"weight", hand.weight}});
}

Variant read_player(Client& client, Call call) {
    const auto player =
        fetch<FootfallPlayer>(client, footfall_find_player, to_unsigned(call[0], "id"));
    const auto has = [&](std::uint32_t flag) { return (player.flags & flag) != 0; };
    const auto part = [&](const char* name) {
        return call[1].get(client.name(name)).as(types::object, name);
    };
    fill(client, call[1],
         {{"id", player.id},
          {"position", player.position},
          {"velocity", player.velocity},
          {"rotation", player.rotation},
          {"yaw", player.yaw},
          {"height", player.height},
          {"radius", player.radius},
          {"health", player.health},
          {"target", player.target},
          {"weapon", player.weapon},
          {"team", player.team},
          {"player_class", player.player_class},
          {"grounded", has(FOOTFALL_PLAYER_GROUNDED)},
          {"near_ground", has(FOOTFALL_PLAYER_NEAR_GROUND)},
          {"far_fall", has(FOOTFALL_PLAYER_FAR_FALL)},
          {"npc", has(FOOTFALL_PLAYER_NPC)},
          {"frozen", has(FOOTFALL_PLAYER_FROZEN)},
          {"state_number", player.state},
          {"looks_like", client.name(footfall_state_name(player.looks_like))},
          {"state_seconds", player.state_seconds},
          {"direction", player.direction},
          {"variant", player.variant},
          {"action", player.action},
          {"action_seconds", player.action_seconds},
          {"ground_speed", player.ground_speed},
          {"move_angle", player.move_angle},
          {"stride", player.stride},
          {"pelvis", player.pelvis},
          {"surface", player.surface}});
    fill_foot(client, part("left_foot"), player.left_foot, has(FOOTFALL_PLAYER_LEFT_PLANTED),
              player.left_swing);
    fill_foot(client, part("right_foot"), player.right_foot, has(FOOTFALL_PLAYER_RIGHT_PLANTED),
              player.right_swing);
    fill_hand(client, part("left_hand"), player.left_hand);
    fill_hand(client, part("right_hand"), player.right_hand);
    return true;
}

Variant get_player_name(Client& client, Call call) {
    const char* name = nullptr;
    check(footfall_get_player_name(client.open(), to_unsigned(call[0], "id"), &name));
    return name;
}

Variant get_loadout(Client& client, Call /*call*/) {
    const auto loadout = fetch<FootfallLoadout>(client, footfall_get_loadout);
    return Variant::dictionary({{"held", loadout.held},
                                {"weapon1", loadout.weapon1},
                                {"weapon2", loadout.weapon2},
                                {"owned", loadout.owned}});
}

Variant get_projectiles(Client& client, Call /*call*/) {
    return array_of(client.status().projectile_count, [&](std::uint32_t index) {
        const auto projectile = fetch<FootfallProjectile>(client, footfall_get_projectile, index);
        return Variant::dictionary({{"id", projectile.id},
                                    {"owner", projectile.owner},
                                    {"serial", projectile.serial},
                                    {"weapon", projectile.weapon},
                                    {"radius", projectile.radius},
                                    {"position", projectile.position},
                                    {"velocity", projectile.velocity}});
    });
}

/// Moves a Node3D.
template <class Body>
Variant place(Client& client, const Variant& node, const Body& body) {
    fill(client, node, {{"position", body.position}, {"quaternion", body.rotation}});
    return true;
}

Variant place_platform(Client& client, Call call) {
    return place(client, call[1],
                 fetch<FootfallBody>(client, footfall_get_platform, to_unsigned(call[0], "index")));
}

/// Returns whether it is in view.
Variant place_prop(Client& client, Call call) {
    const auto prop = fetch<FootfallBody>(client, footfall_get_prop, to_unsigned(call[0], "index"));
    place(client, call[1], prop);
    return prop.out_of_view == 0;
}

Variant place_entity(Client& client, Call call) {
    return place(client, call[1],
                 fetch<FootfallEntity>(client, footfall_find_entity, to_unsigned(call[0], "id")));
}

/// Its result has no type, so that a refusal gives null and not the first kind.
Variant get_entity_kind(Client& client, Call call) {
    return fetch<FootfallEntity>(client, footfall_find_entity, to_unsigned(call[0], "id")).kind;
}

template <class Getter>
Variant things(const Client& client, std::uint32_t count, Getter getter) {
    return array_of(count, [&](std::uint32_t index) {
        const auto thing = fetch<FootfallThing>(client, getter, index);
        return Variant::dictionary({{"kind", thing.kind}, {"id", thing.id}});
    });
}

Variant get_entered(Client& client, Call /*call*/) {
    return things(client, client.status().entered_count, footfall_get_entered);
}

Variant get_left(Client& client, Call /*call*/) {
    return things(client, client.status().left_count, footfall_get_left);
}

Variant read_event(Client& client, Call call) {
    const auto event =
        fetch<FootfallEvent>(client, footfall_get_event, to_unsigned(call[0], "index"));
    fill(client, call[1],
         {{"type", event.type},
          {"name", client.name(footfall_event_name(event.type))},
          {"tick", event.tick},
          {"player", event.player},
          {"other", event.other},
          {"subject", event.subject},
          {"direction", event.direction},
          {"amount", event.amount},
          {"position", event.position}});
    return true;
}

}  // namespace

std::span<const Method> view_methods() {
    using namespace types;
    static const std::vector<Method> methods{
        {"read_status", boolean, {{"status", object}}, read_status},
        {"read_player", boolean, {{"id", integer}, {"player", object}}, read_player},
        {"read_event", boolean, {{"index", integer}, {"event", object}}, read_event},
        {"get_player_name", text, {{"id", integer}}, get_player_name},
        {"get_loadout", dictionary, {}, get_loadout},
        {"get_projectiles", array, {}, get_projectiles},
        {"place_platform", boolean, {{"index", integer}, {"node", object}}, place_platform},
        {"place_prop", boolean, {{"index", integer}, {"node", object}}, place_prop},
        {"place_entity", boolean, {{"id", integer}, {"node", object}}, place_entity},
        {"get_entity_kind", any, {{"id", integer}}, get_entity_kind},
        {"get_entered", array, {}, get_entered},
        {"get_left", array, {}, get_left},
    };
    return methods;
}

}  // namespace footfall::godot

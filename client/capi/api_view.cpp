// Reading the picture: players, projectiles, platforms, props and events.

#include <cmath>

#include "client/capi/handle.hpp"
#include "sim/rules/combat/loadout.hpp"
#include "sim/rules/moves/traction.hpp"

namespace footfall::capi {
namespace {

// A value added to one of these lists needs its constant in footfall.h and in the bindings.
FootfallFoot export_foot(const Foot& foot, float yaw, const Axes& axes) {
    return {.target = axes.place(foot.target),
            .rotation = axes.facing(yaw + foot.turn, sole_rotation(foot.pitch, foot.roll)),
            .offset = axes.length(foot.offset),
            .pitch = axes.pitch(foot.pitch),
            .roll = axes.roll(foot.roll)};
}

FootfallHand export_hand(const Hand& hand, const Axes& axes) {
    return {hand.weight > 0 ? axes.place(hand.target) : FootfallVec3{}, hand.weight};
}

std::uint32_t flags_of(const Avatar& avatar, const client::View& view) {
    const bool frozen = view.own && view.own->id == avatar.id && view.own->frozen;
    return (avatar.grounded ? FOOTFALL_PLAYER_GROUNDED : 0) |
           (avatar.near_ground ? FOOTFALL_PLAYER_NEAR_GROUND : 0) |
           (avatar.far_fall ? FOOTFALL_PLAYER_FAR_FALL : 0) |
           (avatar.ik.left.planted ? FOOTFALL_PLAYER_LEFT_PLANTED : 0) |
           (avatar.ik.right.planted ? FOOTFALL_PLAYER_RIGHT_PLANTED : 0) |
           (is_npc(avatar.id) ? FOOTFALL_PLAYER_NPC : 0) | (frozen ? FOOTFALL_PLAYER_FROZEN : 0);
}

/// No snapshot carries it: it follows from the level and the picture.
SurfaceId surface_shown(const Avatar& avatar, const FootfallClient& client) {
    const Scene& scene = client.scene();
    if (scene.level->surfaces.empty()) {
        return 0;
    }
    return surface_of(avatar, client.shown_solids(), scene.tuning_of(avatar));
}

FootfallPlayer export_player(const Avatar& avatar, const FootfallClient& client) {
    const Axes axes = client.axes();
    const client::View& view = client.game->view();
    // With the fraction of a tick, a clip that is driven by these times is smooth at any rate.
    const double tick = avatar.id == client.game->status().own_id ? view.tick : view.others_tick;
    const auto seconds = [&](std::uint32_t ticks) {
        return static_cast<float>((ticks + tick - std::floor(tick)) / client.scene().tick_rate);
    };
    return {.id = avatar.id,
            .position = axes.place(avatar.position),
            .velocity = axes.vector(avatar.velocity),
            .rotation = axes.facing(avatar.yaw),
            .yaw = axes.yaw(avatar.yaw),
            .height = axes.length(avatar.height),
            .health = avatar.health,
            .flags = flags_of(avatar, view),
            .target = avatar.target,
            .weapon = avatar.weapon,
            .state = static_cast<FootfallState>(avatar.state),
            .state_seconds = seconds(avatar.state_ticks),
            .direction = static_cast<FootfallDirection>(avatar.direction),
            .variant = avatar.variant,
            .action = static_cast<FootfallAction>(avatar.action),
            .action_seconds = avatar.action == Action::none ? 0 : seconds(avatar.action_ticks),
            .ground_speed = axes.length(avatar.ground_speed),
            .move_angle = axes.turn(avatar.move_angle),
            .stride = avatar.stride,
            .pelvis = axes.length(avatar.ik.pelvis),
            .left_foot = export_foot(avatar.ik.left, avatar.yaw, axes),
            .right_foot = export_foot(avatar.ik.right, avatar.yaw, axes),
            .left_hand = export_hand(avatar.ik.left_hand, axes),
            .right_hand = export_hand(avatar.ik.right_hand, axes),
            .surface = surface_shown(avatar, client),
            .team = avatar.team,
            .player_class = avatar.player_class,
            .radius = axes.length(client.scene().tuning_of(avatar).capsule.radius),
            .left_swing = avatar.ik.left.swing,
            .right_swing = avatar.ik.right.swing,
            .looks_like = static_cast<FootfallState>(
                built_in_state(avatar.state, client.scene().declared()))};
}

FootfallThing export_thing(client::Thing thing) {
    static_assert(static_cast<int>(client::Thing::Kind::entity) == FOOTFALL_THING_ENTITY);
    return {.kind = static_cast<FootfallThingKind>(thing.kind), .id = thing.id};
}

const client::View& view_of(const FootfallClient* client) {
    return present(client, "client").game->view();
}

/// The names are string literals, so each ends in a zero.
const char* name_in(std::span<const std::string_view> names, std::uint32_t index) {
    return index < names.size() ? names[index].data() : "unknown";
}

}  // namespace
}  // namespace footfall::capi

using namespace footfall;
using namespace footfall::capi;

const char* footfall_state_name(FootfallState state) {
    return name_in(state_names, state);
}

const char* footfall_event_name(FootfallEventType type) {
    return name_in(event_names, type);
}

FootfallResult footfall_get_player(const FootfallClient* client, uint32_t index,
                                   FootfallPlayer* player) {
    return guarded([&] {
        const Avatar& avatar = element(view_of(client).players, index);
        write_struct(export_player(avatar, *client), player, "player");
    });
}

FootfallResult footfall_find_player(const FootfallClient* client, uint32_t id,
                                    FootfallPlayer* player) {
    return guarded([&] {
        const auto& players = view_of(client).players;
        const auto found = std::ranges::lower_bound(players, id, {}, &Avatar::id);
        if (found == players.end() || found->id != id) {
            refuse(FOOTFALL_ERROR_NOT_FOUND, "there is no player " + std::to_string(id));
        }
        write_struct(export_player(*found, *client), player, "player");
    });
}

FootfallResult footfall_get_player_name(const FootfallClient* client, uint32_t id,
                                        const char** name) {
    return guarded([&] {
        const std::string_view text = present(client, "client").game->name_of(id);
        present(name, "name") = client->lent_names.try_emplace(id, text).first->second.c_str();
    });
}

FootfallResult footfall_get_loadout(const FootfallClient* client, FootfallLoadout* loadout) {
    return guarded([&] {
        const std::optional<Player>& own = view_of(client).own;
        if (!own) {
            refuse(FOOTFALL_ERROR_NOT_FOUND, "there is no own player, or it is not predicted");
        }
        std::uint64_t owned = 0;
        for (std::size_t i = 0; i < client->scene().tuning.weapons.size(); ++i) {
            owned |= std::uint64_t{owns_weapon(*own, static_cast<std::uint8_t>(i + 1))} << i;
        }
        write_struct({.held = drawn_weapon(*own),
                      .weapon1 = weapon_in_slot(*own, 0),
                      .weapon2 = weapon_in_slot(*own, 1),
                      .owned = owned},
                     loadout, "loadout");
    });
}

FootfallResult footfall_get_projectile(const FootfallClient* client, uint32_t index,
                                       FootfallProjectile* projectile) {
    return guarded([&] {
        const Projectile& shot = element(view_of(client).projectiles, index);
        const Axes axes = client->axes();
        const float radius =
            client->scene().tuning_of(shot.player_class).weapons.at(shot.weapon - 1U).radius;
        write_struct({.id = shot.id,
                      .owner = shot.owner,
                      .serial = shot.serial,
                      .weapon = shot.weapon,
                      .radius = axes.length(radius),
                      .position = axes.place(shot.position),
                      .velocity = axes.vector(shot.velocity)},
                     projectile, "projectile");
    });
}

FootfallResult footfall_get_platform(const FootfallClient* client, uint32_t index,
                                     FootfallBody* platform) {
    return guarded([&] {
        const PlatformPose& pose = element(view_of(client).platforms, index);
        const Axes axes = client->axes();
        write_struct({.position = axes.place(pose.position),
                      .rotation = axes.rotation(yaw_rotation(pose.yaw))},
                     platform, "platform");
    });
}

FootfallResult footfall_get_prop(const FootfallClient* client, uint32_t index, FootfallBody* prop) {
    return guarded([&] {
        const Prop& body = element(view_of(client).props, index);
        const Axes axes = client->axes();
        write_struct(
            {.position = axes.place(body.position),
             .rotation = axes.rotation(body.rotation),
             .asleep = body.asleep,
             .out_of_view = std::ranges::binary_search(view_of(client).props_out_of_view, index)},
            prop, "prop");
    });
}

FootfallResult footfall_get_entered(const FootfallClient* client, uint32_t index,
                                    FootfallThing* thing) {
    return guarded([&] {
        const auto entered = present(client, "client").view_changes.entered();
        write_struct(export_thing(element(entered, index)), thing, "thing");
    });
}

FootfallResult footfall_get_left(const FootfallClient* client, uint32_t index,
                                 FootfallThing* thing) {
    return guarded([&] {
        const auto left = present(client, "client").view_changes.left();
        write_struct(export_thing(element(left, index)), thing, "thing");
    });
}

FootfallResult footfall_get_event(const FootfallClient* client, uint32_t index,
                                  FootfallEvent* event) {
    return guarded([&] {
        const auto events = present(client, "client").game->events();
        const auto footfalls = client->footfalls.events();
        const bool is_footfall = index >= events.size() && index - events.size() < footfalls.size();
        const auto& [tick, found] =
            is_footfall ? footfalls[index - events.size()] : element(events, index);
        const Axes axes = client->axes();
        const bool in_metres =
            is_footfall || found.type == EventType::land || found.type == EventType::explosion;
        write_struct({.type = static_cast<FootfallEventType>(found.type),
                      .tick = tick,
                      .player = found.player,
                      .other = found.other,
                      .subject = is_scripted(found.type) ? 0 : found.subject,
                      .direction = static_cast<FootfallDirection>(found.direction),
                      .amount = in_metres ? axes.length(found.amount) : found.amount,
                      .position = axes.place(found.position)},
                     event, "event");
    });
}

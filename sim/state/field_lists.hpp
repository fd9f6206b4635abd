#pragma once

// The one list of each entity's fields. Recordings and packets depend on the order, so a new
// field goes last, and is zero wherever it has no effect.

#include <type_traits>

#include "sim/state/world.hpp"

namespace footfall {

/// What a field's C++ type does not say.
enum class Role : std::uint8_t { plain, point, reference, internal };

constexpr void list_planted_feet(auto& player, auto& field) {
    field("ik.left.turn", player.ik.left.turn);
    field("ik.left.swing", player.ik.left.swing);
    field("ik.left.planted", player.ik.left.planted);
    field("ik.left.support", player.ik.left.support, Role::internal);
    field("ik.right.turn", player.ik.right.turn);
    field("ik.right.swing", player.ik.right.swing);
    field("ik.right.planted", player.ik.right.planted);
    field("ik.right.support", player.ik.right.support, Role::internal);
    field("legs.left.foothold.place", player.legs.left.foothold.place, Role::internal);
    field("legs.left.foothold.yaw", player.legs.left.foothold.yaw, Role::internal);
    field("legs.left.foothold.pitch", player.legs.left.foothold.pitch, Role::internal);
    field("legs.left.foothold.roll", player.legs.left.foothold.roll, Role::internal);
    field("legs.left.progress", player.legs.left.progress, Role::internal);
    field("legs.left.due", player.legs.left.due, Role::internal);
    field("legs.left.nudge", player.legs.left.nudge, Role::internal);
    field("legs.left.slack", player.legs.left.slack, Role::internal);
    field("legs.right.foothold.place", player.legs.right.foothold.place, Role::internal);
    field("legs.right.foothold.yaw", player.legs.right.foothold.yaw, Role::internal);
    field("legs.right.foothold.pitch", player.legs.right.foothold.pitch, Role::internal);
    field("legs.right.foothold.roll", player.legs.right.foothold.roll, Role::internal);
    field("legs.right.progress", player.legs.right.progress, Role::internal);
    field("legs.right.due", player.legs.right.due, Role::internal);
    field("legs.right.nudge", player.legs.right.nudge, Role::internal);
    field("legs.right.slack", player.legs.right.slack, Role::internal);
    field("legs.grade", player.legs.grade, Role::internal);
    field("legs.still_ticks", player.legs.still_ticks, Role::internal);
    field("legs.driven", player.legs.driven, Role::internal);
    field("legs.stepping", player.legs.stepping, Role::internal);
}

constexpr void list_fields(std::type_identity<Player> /*type*/, auto& player, auto& field) {
    field("id", player.id);
    field("position", player.position, Role::point);
    field("velocity", player.velocity);
    field("yaw", player.yaw);
    field("state", player.state);
    field("direction", player.direction);
    field("variant", player.variant);
    field("state_ticks", player.state_ticks);
    field("grounded", player.grounded);
    field("near_ground", player.near_ground);
    field("far_fall", player.far_fall);
    field("height", player.height);
    field("health", player.health);
    field("weapon", player.weapon);
    field("action", player.action);
    field("action_ticks", player.action_ticks);
    field("target", player.target, Role::reference);
    field("ground_speed", player.ground_speed);
    field("move_angle", player.move_angle);
    field("stride", player.stride);
    field("ik.pelvis", player.ik.pelvis);
    field("ik.left.target", player.ik.left.target, Role::point);
    field("ik.left.offset", player.ik.left.offset);
    field("ik.left.pitch", player.ik.left.pitch);
    field("ik.left.roll", player.ik.left.roll);
    field("ik.right.target", player.ik.right.target, Role::point);
    field("ik.right.offset", player.ik.right.offset);
    field("ik.right.pitch", player.ik.right.pitch);
    field("ik.right.roll", player.ik.right.roll);
    field("ik.left_hand.target", player.ik.left_hand.target, Role::point);
    field("ik.left_hand.weight", player.ik.left_hand.weight);
    field("ik.right_hand.target", player.ik.right_hand.target, Role::point);
    field("ik.right_hand.weight", player.ik.right_hand.weight);
    field("ground_velocity", player.ground_velocity, Role::internal);
    field("rise_speed", player.rise_speed, Role::internal);
    field("ground_normal", player.ground_normal, Role::internal);
    field("floor_height", player.floor_height, Role::internal);
    field("air_ticks", player.air_ticks, Role::internal);
    field("idle_ticks", player.idle_ticks, Role::internal);
    field("jump_wait", player.jump_wait, Role::internal);
    field("throws", player.throws, Role::internal);
    field("attack_wait", player.attack_wait, Role::internal);
    field("next_weapon", player.next_weapon, Role::internal);
    field("wall_normal", player.wall_normal, Role::internal);
    field("state_data", player.state_data, Role::internal);
    field("push", player.push, Role::internal);
    field("on_target", player.on_target, Role::internal);
    field("unseen_ticks", player.unseen_ticks, Role::internal);
    field("tuck", player.tuck, Role::internal);
    field("support", player.support, Role::internal);
    field("carried", player.carried, Role::internal);
    field("last_wall", player.last_wall, Role::internal);
    field("presses", player.presses, Role::internal);
    field("more_presses", player.more_presses, Role::internal);
    field("air_jumps", player.air_jumps, Role::internal);
    field("jump_held", player.jump_held, Role::internal);
    field("grip_wait", player.grip_wait, Role::internal);
    field("partner", player.partner, Role::internal);
    field("deck", player.deck, Role::internal);
    field("carried_rise", player.carried_rise, Role::internal);
    list_planted_feet(player, field);
    field("team", player.team);
    field("class", player.player_class);
    field("combo_start", player.combo_start, Role::internal);
    field("combo_wait", player.combo_wait, Role::internal);
    field("frozen", player.frozen, Role::internal);
    field("respawn_held", player.respawn_held, Role::internal);
    field("forbidden_states", player.forbidden_states, Role::internal);
    field("weapon_changes", player.weapon_changes, Role::internal);
    field("slot_changes", player.slot_changes, Role::internal);
}

constexpr void list_fields(std::type_identity<Projectile> /*type*/, auto& shot, auto& field) {
    field("id", shot.id);
    field("owner", shot.owner, Role::reference);
    field("position", shot.position, Role::point);
    field("velocity", shot.velocity);
    field("weapon", shot.weapon);
    field("bounces", shot.bounces);
    field("age_ticks", shot.age_ticks, Role::internal);
    field("serial", shot.serial, Role::internal);
    field("rewind", shot.rewind, Role::internal);
    field("team", shot.team, Role::internal);
    field("class", shot.player_class, Role::internal);
    field("rests_on", shot.rests_on, Role::internal);
}

constexpr void list_fields(std::type_identity<Prop> /*type*/, auto& prop, auto& field) {
    field("position", prop.position, Role::point);
    field("rotation", prop.rotation);
    field("asleep", prop.asleep);
    field("velocity", prop.velocity);
    field("spin", prop.spin);
    field("still_ticks", prop.still_ticks, Role::internal);
    static_assert(max_contact_impulses == 4);
    field("contacts.1.body", prop.contacts[0].body, Role::internal);
    field("contacts.1.arm", prop.contacts[0].arm, Role::internal);
    field("contacts.1.impulse", prop.contacts[0].impulse, Role::internal);
    field("contacts.1.twist", prop.contacts[0].twist, Role::internal);
    field("contacts.2.body", prop.contacts[1].body, Role::internal);
    field("contacts.2.arm", prop.contacts[1].arm, Role::internal);
    field("contacts.2.impulse", prop.contacts[1].impulse, Role::internal);
    field("contacts.2.twist", prop.contacts[1].twist, Role::internal);
    field("contacts.3.body", prop.contacts[2].body, Role::internal);
    field("contacts.3.arm", prop.contacts[2].arm, Role::internal);
    field("contacts.3.impulse", prop.contacts[2].impulse, Role::internal);
    field("contacts.3.twist", prop.contacts[2].twist, Role::internal);
    field("contacts.4.body", prop.contacts[3].body, Role::internal);
    field("contacts.4.arm", prop.contacts[3].arm, Role::internal);
    field("contacts.4.impulse", prop.contacts[3].impulse, Role::internal);
    field("contacts.4.twist", prop.contacts[3].twist, Role::internal);
}

constexpr void list_fields(std::type_identity<Event> /*type*/, auto& event, auto& field) {
    field("type", event.type);
    field("player", event.player, Role::reference);
    field("position", event.position, Role::point);
    field("other", event.other, Role::reference);
    field("subject", event.subject);
    field("amount", event.amount);
    field("direction", event.direction);
}

constexpr void list_fields(std::type_identity<TrailPose> /*type*/, auto& pose, auto& field) {
    field("position", pose.position, Role::point);
    field("height", pose.height);
    field("deck", pose.deck);
}

constexpr void list_fields(std::type_identity<PlatformOrder> /*type*/, auto& order, auto& field) {
    field("platform", order.platform);
    field("motion", order.motion);
    field("since", order.since);
    field("share", order.share);
    field("yaw", order.yaw);
    field("waypoint", order.waypoint);
}

}  // namespace footfall

#pragma once

// The structs of plain snapshots. Only for source files that use generated code.

#include "proto/schema/packets_generated.h"
#include "proto/snapshot/message_record.hpp"
#include "proto/snapshot/order_record.hpp"
#include "proto/snapshot/row.hpp"
#include "proto/snapshot/timed_event.hpp"
#include "sim/state/world.hpp"

namespace footfall::snapshot::plain {

static_assert(static_cast<std::size_t>(wire::State::MAX) + 1 == state_names.size());
static_assert(static_cast<std::size_t>(wire::Direction::MAX) + 1 == direction_names.size());
static_assert(static_cast<std::size_t>(wire::Action::MAX) + 1 == action_names.size());
static_assert(static_cast<std::size_t>(wire::EventType::MAX) + 1 == event_names.size());

inline constexpr float millimetres = 1000;
inline constexpr float hundredths = 100;
inline constexpr float ten_thousandths = 10000;

inline std::int32_t to_int(float value, float scale) {
    return static_cast<std::int32_t>(to_units(value, scale));
}

inline std::int16_t to_short(float value, float scale) {
    return static_cast<std::int16_t>(std::clamp(to_int(value, scale), -32767, 32767));
}

inline wire::Point to_wire(Vec3 point) {
    return {to_int(point.x, millimetres), to_int(point.y, millimetres),
            to_int(point.z, millimetres)};
}

inline wire::Foot to_wire(const Foot& foot, Vec3 position) {
    const Vec3 ankle = foot.target - position;
    return {to_short(ankle.x, millimetres),   to_short(ankle.y, millimetres),
            to_short(ankle.z, millimetres),   to_short(foot.offset, millimetres),
            to_short(foot.pitch, hundredths), to_short(foot.roll, hundredths)};
}

inline wire::Hand to_wire(const Hand& hand, Vec3 position) {
    const Vec3 target = hand.weight > 0 ? hand.target - position : Vec3{};
    return {to_short(target.x, millimetres), to_short(target.y, millimetres),
            to_short(target.z, millimetres), to_short(hand.weight, ten_thousandths)};
}

inline wire::Player to_wire(const Avatar& avatar) {
    return {avatar.id,
            to_wire(avatar.position),
            to_wire(avatar.velocity),
            avatar.state_ticks,
            avatar.action_ticks,
            avatar.target,
            to_int(avatar.health, hundredths),
            to_int(avatar.ground_speed, millimetres),
            to_short(avatar.yaw, hundredths),
            to_short(avatar.move_angle, hundredths),
            to_short(avatar.stride, ten_thousandths),
            to_short(avatar.height, millimetres),
            to_short(avatar.ik.pelvis, millimetres),
            to_wire(avatar.ik.left, avatar.position),
            to_wire(avatar.ik.right, avatar.position),
            to_wire(avatar.ik.left_hand, avatar.position),
            to_wire(avatar.ik.right_hand, avatar.position),
            static_cast<wire::State>(avatar.state),
            static_cast<wire::Direction>(avatar.direction),
            avatar.variant,
            static_cast<wire::Action>(avatar.action),
            avatar.weapon,
            avatar.grounded,
            avatar.near_ground,
            avatar.far_fall};
}

/// The most that a `wire::PlayerDetails`, its vtable and its place in a list take.
inline constexpr std::size_t player_details_bytes = 56;

inline flatbuffers::Offset<wire::PlayerDetails> details_to_wire(
    flatbuffers::FlatBufferBuilder& builder, const Avatar& avatar) {
    wire::PlayerDetailsBuilder details{builder};
    details.add_id(avatar.id);
    details.add_team(avatar.team);
    details.add_player_class(avatar.player_class);
    details.add_left_swing(to_short(avatar.ik.left.swing, ten_thousandths));
    details.add_right_swing(to_short(avatar.ik.right.swing, ten_thousandths));
    details.add_left_turn(to_short(avatar.ik.left.turn, hundredths));
    details.add_right_turn(to_short(avatar.ik.right.turn, hundredths));
    details.add_left_planted(avatar.ik.left.planted);
    details.add_right_planted(avatar.ik.right.planted);
    return details.Finish();
}

inline wire::Projectile to_wire(const Projectile& projectile) {
    return {projectile.id,
            projectile.owner,
            projectile.serial,
            to_wire(projectile.position),
            to_wire(projectile.velocity),
            projectile.weapon,
            projectile.bounces};
}

inline wire::Prop to_wire(const Prop& prop, std::uint32_t id) {
    constexpr float unit = 32767;
    return {id,
            to_wire(prop.position),
            to_short(prop.rotation.x, unit),
            to_short(prop.rotation.y, unit),
            to_short(prop.rotation.z, unit),
            to_short(prop.rotation.w, unit),
            prop.asleep};
}

inline wire::PlatformOrder to_wire(const PlatformOrder& order) {
    static_assert(static_cast<std::size_t>(wire::PlatformMotion::MAX) + 1 == motion_names.size());
    return {start_of(order), order.platform, order.waypoint,
            order.share,     order.yaw,      static_cast<wire::PlatformMotion>(order.motion)};
}

inline wire::Event to_wire(const TimedEvent& timed) {
    const Event& event = timed.event;
    return {timed.tick,
            event.player,
            event.other,
            event.subject,
            to_wire(event.position),
            to_int(event.amount, hundredths),
            static_cast<wire::EventType>(event.type),
            static_cast<wire::Direction>(event.direction)};
}

/// The most that a `wire::Message` and its place in a list add to a piece's name and fields.
inline constexpr std::size_t message_overhead_bytes = 56;

inline std::size_t size_of(const MessagePiece& piece) {
    return message_overhead_bytes + piece.name.size() + piece.fields.size();
}

inline flatbuffers::Offset<wire::Message> to_wire(flatbuffers::FlatBufferBuilder& builder,
                                                  const MessagePiece& piece, std::uint64_t number) {
    const auto name = builder.CreateString(piece.name.data(), piece.name.size());
    const auto fields = builder.CreateVector(piece.fields.data(), piece.fields.size());
    return wire::CreateMessage(builder, static_cast<std::uint32_t>(number), name, fields,
                               piece.more);
}

}  // namespace footfall::snapshot::plain

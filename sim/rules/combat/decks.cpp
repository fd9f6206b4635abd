#include "sim/rules/combat/decks.hpp"

#include "sim/math/angle.hpp"

namespace footfall {
namespace {

/// The deck that has yet to carry a player in this tick.
BodyId coming_ride(const TickScratch& scratch, const Player& player) {
    return looks_ahead(scratch) ? deck_of(scratch, player) : 0;
}

}  // namespace

PastPose present_pose(const TickScratch& scratch, const Player& player) {
    PastPose pose = pose_of(player);
    if (const BodyId deck = coming_ride(scratch, player); deck != 0) {
        pose.position += scratch.solids.coming_travel(deck, pose.position);
    }
    return pose;
}

float present_yaw(const TickScratch& scratch, const Player& player) {
    const BodyId deck = coming_ride(scratch, player);
    return deck != 0 ? player.yaw + scratch.solids.coming_turn(deck) : player.yaw;
}

Vec3 deck_velocity(const TickScratch& scratch, BodyId deck, Vec3 point, float seconds) {
    if (!scratch.solids.is_platform(deck)) {
        return {};
    }
    const auto rate = static_cast<float>(scratch.scene.tick_rate);
    const Vec3 centre = scratch.solids.platform_pose(deck, true).position;
    const Vec3 shift = centre - scratch.solids.platform_pose(deck, false).position;
    const Vec3 arm = point - centre;
    const SinCos turn = sin_cos(scratch.solids.coming_turn(deck) * rate * seconds);
    return shift * rate + (turned(arm, turn) - arm) / seconds;
}

}  // namespace footfall

#include "sim/bots/gunner.hpp"

#include <algorithm>

#include "sim/math/angle.hpp"
#include "sim/rules/combat/strikes.hpp"

namespace footfall {
namespace {

constexpr float glance_interval = 0.2F;
/// Degrees by which it may be off to either side, so that a distant foe has a chance.
constexpr float most_aim_error = 3;
/// Degrees by which the body may face away from a foe that it strikes.
constexpr float most_facing_error = 20;
/// With no other goal it comes at least this near, however far its weapon reaches.
constexpr float farthest_stand = 12;

/// From chest to chest.
float reach_of(const WeaponTuning* weapon, const Tuning& tuning, float foe_radius) {
    if (weapon == nullptr) {
        return tuning.punch.reach + foe_radius;
    }
    if (weapon->melee != 0 || weapon->hitscan != 0) {
        return range_of(*weapon) + foe_radius;
    }
    const float flight = weapon->speed * weapon->lifetime.seconds;
    return weapon->gravity > 0 ? std::min(flight, square(weapon->speed) / weapon->gravity) : flight;
}

/// Where to look, so that a projectile comes down on a foe that keeps its course.
Vec3 led_and_lobbed(Vec3 way, const WeaponTuning& weapon, const Tuning& tuning, const Avatar& foe) {
    const float seconds = length(way) / weapon.speed;
    if (tuning.combat.aim_at_look != 0) {
        return way;
    }
    return way +
           with_height(horizontal(foe.velocity) * seconds, weapon.gravity * square(seconds) / 2);
}

}  // namespace

BotAim Gunner::aim(const Scene& scene, const Player& self, const Avatar& foe, Random& random) {
    const Tuning& tuning = scene.tuning_of(self);
    const WeaponTuning* weapon = self.weapon != 0 ? &tuning.weapons.at(self.weapon - 1) : nullptr;
    const Vec3 chest = chest_of(pose_of(self), tuning);
    const Vec3 mark = chest_of(pose_of(foe), scene.tuning_of(foe));
    glance_wait_ -= scene.tick_seconds();
    if (glance_wait_ <= 0) {
        glance_wait_ = glance_interval;
        sees_ = !scene.tree->raycast(chest, mark);
        yaw_error_ = random.between(-most_aim_error, most_aim_error);
    }
    const bool strikes = weapon == nullptr || weapon->melee != 0;
    Vec3 way = mark - chest;
    if (!strikes && weapon->hitscan == 0) {
        // It leaves from the hand, beside the chest, and flies along the look.
        const Vec2 aside = to_the_right(heading(self.yaw)) * tuning.combat.hand_right;
        way = led_and_lobbed(way - with_height(aside, 0), *weapon, tuning, foe);
    }
    const float distance = length(mark - chest);
    const float reach = reach_of(weapon, tuning, scene.tuning_of(foe).capsule.radius);
    const bool in_range = sees_ && distance <= 0.9F * reach;
    const bool ready = self.attack_wait <= 1 && self.action == Action::none;
    const float yaw = yaw_of(horizontal(way));
    const bool faces = std::fabs(wrapped(yaw - self.yaw)) <= most_facing_error;
    return {.yaw = strikes ? yaw : yaw + yaw_error_,
            .pitch = pitch_of(way),
            .is_near_enough = sees_ && distance <= std::min(0.75F * reach, farthest_stand),
            .must_face = strikes && in_range && !faces && (ready || self.action != Action::none),
            .attacks = in_range && ready && (faces || !strikes)};
}

}  // namespace footfall

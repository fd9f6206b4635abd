#include "client/core/aim.hpp"

#include <algorithm>

#include "sim/rules/combat/aim.hpp"

namespace footfall::client {
namespace {

Vec3 look_toward(Vec3 mark, bool reachable, const Avatar& own, const Tuning& tuning,
                 Vec3 fallback) {
    const Vec3 chest = chest_of(pose_of(own), tuning);
    const Vec3 straight = normalized(mark - chest, fallback);
    if (own.weapon == 0 || own.weapon > tuning.weapons.size()) {
        return straight;
    }
    const WeaponTuning& weapon = tuning.weapons[own.weapon - 1];
    const Vec3 way = mark - hand_of(chest, own.yaw, tuning);
    if (weapon.hitscan != 0 || weapon.melee != 0 || tuning.combat.aim_at_look != 0 ||
        dot(way, straight) <= 0) {
        return straight;
    }
    return reachable ? aim_at(way, weapon, straight) : normalized(way, straight);
}

}  // namespace

Aim aim_along(const Scene& scene, const Solids& solids, const View& view, const Avatar& own,
              Vec3 camera, Vec3 direction) {
    const Tuning& tuning = scene.tuning_of(own);
    const Vec3 chest = chest_of(pose_of(own), tuning);
    const Vec3 from = camera + direction * std::max(0.0F, dot(chest - camera, direction));
    Aim aim{.position = from + direction * max_sight};
    if (const std::optional<Hit> hit = solids.raycast(from, aim.position)) {
        aim = {.position = lerp(from, aim.position, hit->fraction), .hit = true};
    }
    Vec3 mark = aim.position;
    const std::uint8_t spared = spared_team(own.team, tuning);
    for (const Avatar& other : view.players) {
        if (other.id == own.id || other.state == State::dead ||
            (spared != 0 && other.team == spared)) {
            continue;
        }
        const float radius = scene.tuning_of(other).capsule.radius;
        const Vec3 top = other.position + upward(std::max(radius, other.height - radius));
        if (const auto hit =
                segment_hit(other.position + upward(radius), top, radius, from, aim.position)) {
            aim = {.position = lerp(from, aim.position, hit->fraction),
                   .hit = true,
                   .player = other.id};
            // A little inside, so that a shot at its outline is not lost to rounding.
            mark = lerp(aim.position, nearest_on_axis(pose_of(other), radius, aim.position), 0.25F);
        }
    }
    aim.look = look_toward(mark, aim.hit, own, tuning, direction);
    return aim;
}

}  // namespace footfall::client

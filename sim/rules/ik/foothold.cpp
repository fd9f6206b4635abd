#include "sim/rules/ik/foothold.hpp"

#include "sim/math/angle.hpp"
#include "sim/rules/ik/feet.hpp"

namespace footfall {
namespace {

/// A foothold moves up to so many lines of the grid to get the whole foot on one tread.
constexpr int farthest_nudge = 6;
/// The ankle keeps this far from an edge that runs along the foot.
constexpr float half_sole_width = 0.025F;
/// How far the ground under the heel or the toe may be from the sole's plane.
constexpr float sole_tolerance = 0.025F;
/// The least upward part of the normal of a face that a striding foot is put on.
constexpr float least_upright = 0.5F;

struct Tread {
    Vec3 place;
    const Triangle* triangle = nullptr;
};

/// The triangles in a box, for several probes between its top and its bottom.
class Patch {
public:
    Patch(Vicinity& vicinity, const Box& box)
        : triangles_{vicinity.select(box)}, top_{box.max.y}, bottom_{box.min.y} {}

    /// The highest surface at a point.
    std::optional<Tread> tread_at(Vec2 point) const {
        std::optional<Tread> tread;
        for (const Triangle* triangle : triangles_) {
            if (triangle->normal.y < 0.01F || !covers(*triangle, point)) {
                continue;
            }
            const float height = plane_perch_height(*triangle, point, 0);
            if (height <= top_ && height >= bottom_ && (!tread || height > tread->place.y)) {
                tread = Tread{with_height(point, height), triangle};
            }
        }
        return tread;
    }

    /// Whether a tread's plane is also the ground at another point.
    bool extends_to(const Tread& tread, Vec2 point) const {
        const std::optional<Tread> there = tread_at(point);
        return there && std::fabs(there->place.y - plane_perch_height(*tread.triangle, point, 0)) <
                            sole_tolerance;
    }

    /// The share of a way that is free.
    float free_share(Vec3 from, Vec3 to) const {
        std::optional<Hit> first;
        for (const Triangle* triangle : triangles_) {
            keep_first(first, ray_hit(*triangle, from, to));
        }
        return first ? first->fraction : 1;
    }

private:
    std::span<const Triangle* const> triangles_;
    float top_;
    float bottom_;
};

/// Under a low roof, the hips are no higher than the capsule.
float hip_level(const Player& player, const Tuning& tuning) {
    return player.position.y +
           std::min(tuning.ik.hip_height, player.height - tuning.capsule.radius / 2);
}

Purchase purchase_on(const Tread& tread, float yaw) {
    Purchase purchase{{tread.place, yaw}, tread.triangle->body};
    const Vec3 normal = tread.triangle->normal;
    if (const Vec2 uphill = -horizontal(normal); uphill != Vec2{}) {
        const Vec2 facing = heading(yaw);
        purchase.foothold.pitch = arc_tangent(dot(uphill, facing), normal.y);
        purchase.foothold.roll = arc_tangent(dot(uphill, to_the_right(facing)), normal.y);
    }
    return purchase;
}

/// A platform turns only about +Y.
float yaw_of_platform(const Pose& pose) {
    return 2 * arc_tangent(pose.rotation.y, pose.rotation.w);
}

/// Looks for a foothold in mid-stride.
class FootholdSearch {
public:
    FootholdSearch(const Player& player, const Patch& patch, const TickContext& tick)
        : player_{player}, patch_{patch}, tuning_{tick.tuning}, facing_{heading(player.yaw)} {
        const Solids& solids = tick.mover.vicinity().solids();
        if (solids.is_platform(player.support)) {
            deck_ = &solids.platform_pose(player.support, false);
        }
    }

    /// The nearest place that holds the whole foot, or else the aim itself.
    std::optional<Tread> around(Vec2 aim) const {
        const std::optional<Tread> aimed = usable_at(aim);
        if (aimed && holds_whole_foot(*aimed)) {
            return aimed;
        }
        for (int lines = 1; lines <= farthest_nudge; ++lines) {
            const float size = static_cast<float>(lines) / foothold_grid;
            const Vec2 along = facing_ * size;
            for (const Vec2 nudge : {-along, along, to_the_right(along), -to_the_right(along)}) {
                // Sideways it need only get off an edge.
                if (lines > 2 && nudge != along && nudge != -along) {
                    break;
                }
                const std::optional<Tread> tread = usable_at(aim + nudge);
                if (tread && holds_whole_foot(*tread)) {
                    return tread;
                }
            }
        }
        return aimed;
    }

    std::optional<Tread> usable_at(Vec2 point) const {
        const std::optional<Tread> tread = patch_.tread_at(on_grid(point));
        const bool usable = tread && tread->triangle->normal.y >= least_upright &&
                            is_walkable_to(player_, tread->place, tuning_);
        return usable ? tread : std::nullopt;
    }

private:
    Vec2 on_grid(Vec2 point) const {
        const auto snapped = [](Vec3 place) {
            const auto line = [](float x) {
                return std::floor(x * foothold_grid + 0.5F) / foothold_grid;
            };
            return Vec3{line(place.x), 0, line(place.z)};
        };
        const Vec3 place = with_height(point, 0);
        return horizontal(deck_ != nullptr ? placed(snapped(relative_to(place, *deck_)), *deck_)
                                           : snapped(place));
    }

    bool holds_whole_foot(const Tread& tread) const {
        const Vec2 ankle = horizontal(tread.place);
        const Vec2 aside = to_the_right(facing_) * half_sole_width;
        return std::ranges::all_of(
            std::array{facing_ * tuning_.ik.toe, facing_ * -tuning_.ik.heel, aside, -aside},
            [&](Vec2 end) { return patch_.extends_to(tread, ankle + end); });
    }

    const Player& player_;
    const Patch& patch_;
    const Tuning& tuning_;
    Vec2 facing_;
    const Pose* deck_ = nullptr;
};

}  // namespace

std::optional<Purchase> standing_purchase(const Player& player, Vec2 place,
                                          const TickContext& tick) {
    const Vec3 hips = with_height(horizontal(player.position), hip_level(player, tick.tuning));
    const Vec3 lowest_sole = with_height(place, player.position.y - tick.tuning.ik.reach);
    const Patch patch{tick.mover.vicinity(), box_around(hips, lowest_sole)};
    const std::optional<Tread> tread = patch.tread_at(place);
    const float farthest_sure = std::max(tick.tuning.capsule.radius, tick.tuning.ik.stance + 0.01F);
    if (!tread || (length_squared(place - horizontal(hips)) > square(farthest_sure) &&
                   patch.free_share(hips, with_height(place, hips.y)) < 1)) {
        return std::nullopt;
    }
    return purchase_on(*tread, player.yaw);
}

std::optional<Purchase> striding_purchase(const Player& player, Vec2 aim, Vec2 to_hip,
                                          const TickContext& tick) {
    const Tuning& tuning = tick.tuning;
    const Vec2 axis = horizontal(player.position);
    const float distance = length(aim - axis);
    const float margin =
        std::max(tuning.ik.toe, tuning.ik.heel) + (farthest_nudge + 2) / foothold_grid;
    const Vec3 hips = with_height(axis, hip_level(player, tuning));
    const Vec3 above = with_height(aim, hips.y + std::max(player.legs.grade, 0.0F) * distance);
    const float deepest = player.position.y - tuning.capsule.step_height -
                          distance * std::max(0.5F, 0.3F - player.legs.grade);
    Box box = grown(box_around(hips, above), margin);
    box.min.y = deepest;
    box.max.y = above.y;
    const Patch patch{tick.mover.vicinity(), box};
    const FootholdSearch search{player, patch, tick};

    // The toes stop at a wall just beyond the aim, too.
    const float beyond = 1 + tuning.ik.toe / std::max(distance, 0.01F);
    const float free = beyond * patch.free_share(hips, lerp(hips, above, beyond)) - (beyond - 1);
    const Vec2 way = (aim - axis - to_hip) * std::clamp(free, 0.0F, 1.0F);
    std::optional<Tread> tread = search.around(axis + way + to_hip);
    const bool as_aimed = tread && free > 0.999F;
    // On a beam the foot goes under the body, and before a drop it stops short.
    for (const Vec2 nearer : {way, way * 0.6F + to_hip, way * 0.3F + to_hip, to_hip, Vec2{}}) {
        tread = tread ? tread : search.usable_at(axis + nearer);
    }
    if (!tread) {
        return std::nullopt;
    }
    Purchase purchase = purchase_on(*tread, player.yaw);
    purchase.as_aimed = as_aimed;
    return purchase;
}

bool is_walkable_to(const Player& player, Vec3 place, const Tuning& tuning) {
    const Vec3 way = place - player.position;
    const float step = tuning.capsule.step_height;
    if (std::fabs(way.y) <= step) {
        return true;
    }
    // The capsule keeps a radius from a ledge that it cannot climb.
    const float run = length(horizontal(way)) - (way.y > 0 ? tuning.capsule.radius : 0);
    return std::fabs(way.y) <= step + run * std::max(1.0F, std::fabs(player.legs.grade));
}

Foothold in_world(const Foothold& kept, BodyId support, const Solids& solids) {
    if (!solids.is_platform(support)) {
        return kept;
    }
    const Pose& pose = solids.platform_pose(support, false);
    return {placed(kept.place, pose), wrapped(kept.yaw + yaw_of_platform(pose)), kept.pitch,
            kept.roll};
}

Foothold on_support(const Foothold& foothold, BodyId support, const Solids& solids) {
    if (!solids.is_platform(support)) {
        return foothold;
    }
    const Pose& pose = solids.platform_pose(support, false);
    return {relative_to(foothold.place, pose), wrapped(foothold.yaw - yaw_of_platform(pose)),
            foothold.pitch, foothold.roll};
}

}  // namespace footfall

#include "sim/collision/footing.hpp"

#include "sim/math/angle.hpp"

namespace footfall {
namespace {

/// How far behind a bevelled or leaning step the top is looked for.
constexpr float bevel_depth = 0.1F;
/// A tread this deep is a step, however high the next one is.
constexpr float least_tread = 0.09F;
/// The tangent of 74 degrees. Thinner treads are steps only if they climb less steeply together.
constexpr float steepest_stairs = 3.5F;
constexpr float unbounded = 1e30F;

}  // namespace

Gait::Gait(const CapsuleTuning& capsule)
    : step_height{capsule.step_height}, ground_probe{capsule.ground_probe} {
    // A slope of exactly the limit is walkable, however its normal was rounded.
    const SinCos limit = sin_cos(capsule.slope_limit + 0.02F);
    level_enough = limit.cos;
    steepest = limit.sin / limit.cos;
    substep = std::clamp(step_height / steepest, capsule.radius / 8, capsule.radius / 2);
}

/// Keeps the highest of the perches that it is shown on which the capsule may stand.
class FootingFinder::Search {
public:
    Search(const FootingFinder& finder, const Capsule& capsule, const Reach& reach, float slop)
        : finder_{finder},
          capsule_{capsule},
          reach_{reach},
          slop_{slop},
          best_{capsule.bottom.y - reach.down - slop} {}

    /// Perches up to this height no longer matter.
    float best() const { return best_; }

    void consider(const Perch& perch, const Triangle& triangle, bool on_face) {
        const float bottom = capsule_.bottom.y;
        if (perch.height <= best_ || perch.height > bottom + reach_.up) {
            return;
        }
        const Gait& gait = finder_.gait_;
        const float touch = capsule_.radius * (1 - perch.normal.y);
        const bool flat_triangle = triangle.normal.y >= gait.level_enough;
        Footing footing{perch.normal, perch.height + touch, triangle.body};
        // A ridge between steep faces may itself be gentle, and is still no way up.
        bool carries = flat_triangle && perch.normal.y >= gait.level_enough;
        bool climbs = false;
        if (reach_.floor_height && perch.height > bottom) {
            // A step is judged by the point touched, so the capsule's roundness adds no height.
            const float slope_rise =
                gait.substep * gait.steepest + (on_face && carries ? touch : 0);
            const float limit =
                *reach_.floor_height + std::max(gait.step_height, slope_rise) + 2 * slop_;
            if (footing.floor_height > limit) {
                carries = false;
            } else if (carries) {
                climbs =
                    !on_face && footing.floor_height > *reach_.floor_height + capsule_.radius / 3;
                carries = !climbs || reach_.climbs_steps;
            } else if (reach_.climbs_steps) {
                climbs = true;
                footing.normal = triangle.normal;
                carries = flat_triangle || finder_.tops_out(capsule_, perch, limit, footing);
            }
        }
        if (carries) {
            best_ = perch.height;
            footing_ = footing;
            const Vec2 touched =
                horizontal(capsule_.bottom) - horizontal(perch.normal) * capsule_.radius;
            step_ =
                climbs ? std::optional{with_height(touched, footing.floor_height)} : std::nullopt;
        } else if (reach_.floor_height && (flat_triangle || reach_.perches)) {
            held_ = std::max(held_, std::min(perch.height, bottom));
        }
    }

    Placement result() const {
        return {footing_ ? std::max(best_, held_) : capsule_.bottom.y, footing_, std::nullopt,
                false, step_};
    }

private:
    const FootingFinder& finder_;
    const Capsule& capsule_;
    const Reach& reach_;
    float slop_;
    float best_;
    std::optional<Footing> footing_;
    std::optional<Vec3> step_;
    /// An edge that is too steep to stand on still holds up a capsule that is stepping down it.
    float held_ = -unbounded;
};

FootingFinder::FootingFinder(Vicinity& vicinity, const Gait& gait, Rules rules)
    : vicinity_{vicinity}, gait_{gait}, rules_{rules}, perches_(1024), picked_(perches_.size()) {}

/// Whether a steep surface is only the front of a step, with walkable ground just behind it.
bool FootingFinder::tops_out(const Capsule& capsule, const Perch& perch, float limit,
                             Footing& footing) const {
    const Vec2 outward = horizontal(perch.normal);
    const Vec2 behind =
        horizontal(capsule.bottom) - outward * capsule.radius - normalized(outward) * bevel_depth;
    const Vec3 low = with_height(behind, footing.floor_height - 0.01F);
    // Not through the vicinity, whose selection is in use.
    const std::optional<Hit> top = vicinity_.solids().raycast(with_height(behind, limit), low);
    if (!top || top->normal.y < gait_.level_enough) {
        return false;
    }
    footing.normal = top->normal;
    footing.floor_height = limit + (low.y - limit) * top->fraction;
    return true;
}

/// Whether there is room above the edge of a step for a narrow cone, which leans as the steepest
/// stairs do and is as wide as the least tread at its top. A cone, unlike a ray, needs no
/// direction, so the corner of a wall is judged as its face is. A few balls stand for it. What
/// lies below `highest_step` can be stepped onto in one go, and does not count.
bool FootingFinder::has_tread(Vec3 step, float highest_step, float radius) {
    // Narrower than the capsule, or a wall beside the stairs would count.
    const float tread = std::min(least_tread, radius / 2);
    const auto ball = [&](int sixths) {
        const float width = tread * static_cast<float>(sixths) / 6;
        const float bottom = std::max(step.y + width * (steepest_stairs - 1), highest_step);
        return Capsule{with_height(horizontal(step), bottom), width, 2 * width};
    };
    for (const Triangle* triangle :
         vicinity_.select(including(bounds_of(ball(6)), ball(2).bottom))) {
        for (int sixths = 6; sixths >= 2; --sixths) {
            if (vicinity_.tests().contact_with(*triangle, ball(sixths), 0)) {
                return false;
            }
        }
    }
    return true;
}

std::optional<Contact> FootingFinder::obstacle_in(const Triangle& triangle, const Capsule& capsule,
                                                  float slop) const {
    if (prop_tolerance_ == 0 || !vicinity_.solids().prop_index(triangle.body)) {
        return vicinity_.tests().contact_with(triangle, capsule, slop);
    }
    std::optional<Contact> contact = contact_with(triangle, capsule, slop + prop_tolerance_);
    if (contact) {
        contact->depth -= prop_tolerance_;
    }
    return contact;
}

Placement FootingFinder::place(const Capsule& capsule, const Reach& reach, float slop) {
    Placement placement = find(capsule, reach, slop);
    // A step is judged once, and not again in each tick that the capsule takes to climb it.
    if (placement.step && rules_.has(Correction::thin_ledges) &&
        placement.step->y > *reach.floor_height + 2 * slop &&
        !has_tread(*placement.step, *reach.floor_height + gait_.step_height + 2 * slop,
                   capsule.radius)) {
        Reach level = reach;
        level.climbs_steps = false;
        placement = find(capsule, level, slop);
    }
    return placement;
}

Placement FootingFinder::find(const Capsule& capsule, const Reach& reach, float slop) {
    Box box = bounds_of(capsule);
    box.min.y -= reach.down + slop;
    box.max.y += reach.up;
    const Vec2 axis = horizontal(capsule.bottom);
    Search search{*this, capsule, reach, slop};

    // Faces first: they are cheap, and the one found rules out most edges.
    const std::span<const Triangle* const> triangles = vicinity_.select(box);
    if (perches_.size() < triangles.size() + TriangleTests::spill) {
        perches_.resize(2 * triangles.size());
        picked_.resize(perches_.size());
    }
    const TriangleTests& tests = vicinity_.tests();
    tests.perch_on_faces(triangles, axis, capsule.radius, perches_.data());
    const std::span<FacePerch> perches{perches_.data(), triangles.size()};
    // Without a branch for each triangle, which would be mispredicted.
    const auto those = [&](auto wanted) {
        std::size_t count = 0;
        for (std::uint32_t i = 0; i < perches.size(); ++i) {
            picked_[count] = i;
            count += wanted(perches[i]);
        }
        return std::span{picked_}.first(count);
    };
    for (const std::uint32_t i : those([](const FacePerch& perch) { return perch.on_face; })) {
        search.consider({perches[i].height, triangles[i]->normal}, *triangles[i], true);
    }
    const auto may_be_higher = [&](const FacePerch& perch) {
        return static_cast<std::uint32_t>(perch.height > search.best() + slop / 4) &
               static_cast<std::uint32_t>(perch.height != wall_height) & ~perch.on_face;
    };
    for (const std::uint32_t i : those(may_be_higher)) {
        if (may_be_higher(perches[i]) != 0) {
            const std::optional<Perch> perch =
                tests.edge_perch(*triangles[i], axis, capsule.radius);
            perches[i].height = perch ? perch->height : -unbounded;
            if (perch) {
                search.consider(*perch, *triangles[i], false);
            }
        }
    }

    Placement placement = search.result();
    const Capsule placed{with_height(axis, placement.height), capsule.radius, capsule.height};
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        if (perches[i].height > placement.height + slop / 2) {
            const std::optional<Contact> contact = obstacle_in(*triangles[i], placed, slop);
            if (contact && (!placement.obstacle || contact->depth > placement.obstacle->depth)) {
                placement.obstacle = contact;
                placement.meets_edge =
                    std::fabs(dot(contact->normal, triangles[i]->normal)) < 0.999F;
            }
        }
    }
    return placement;
}

}  // namespace footfall

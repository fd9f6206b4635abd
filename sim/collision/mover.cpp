#include "sim/collision/mover.hpp"

#include "sim/collision/overlap.hpp"

namespace footfall {
namespace {

constexpr int max_obstacles = 6;
/// Bounds the work of one move, far above what the tuning's greatest speeds need.
constexpr int max_substeps = 4096;
/// A blocked vertical move is halved down to this, which is how near it comes to a ceiling.
constexpr float least_vertical_step = 0.0005F;
/// A capsule that cannot sink by this share of its radius is wedged.
constexpr float wedge_share = 0.07F;

/// The farthest that a capsule may step up or down and still overlap where it was.
float longest_hop(const Capsule& capsule) {
    return capsule.height - capsule.radius / 2;
}

}  // namespace

Mover::Mover(const Solids& solids, const CapsuleTuning& tuning)
    : gait_{tuning}, vicinity_{solids}, finder_{vicinity_, gait_} {
    fences_.reserve(256);
}

/// Tries the place at the end of `way`. Each obstacle there becomes a fence, and the nearest place
/// that the fences allow is tried next. A surface is so met only where the capsule would really
/// enter it, which is why seams between triangles catch nothing.
bool Mover::slide(Stance& stance, Vec3 way, const Reach& reach, float longest) {
    const std::size_t given_fences = fences_.size();
    const Vec2 wanted = horizontal(way);
    bool moved = false;
    for (int attempt = 0; attempt < max_obstacles; ++attempt) {
        std::optional<Vec2> allowed = nearest_allowed(wanted, fences_);
        if (allowed && length_squared(*allowed) < square(slop_ / 16) && attempt > 0) {
            allowed = Vec2{};
        }
        if (!allowed || length_squared(*allowed) > square(longest) || dot(*allowed, wanted) < 0) {
            break;
        }
        Capsule capsule = stance.capsule;
        capsule.bottom += with_height(*allowed, way.y);
        const Placement placement = finder_.place(capsule, reach, slop_);
        if (!placement.obstacle) {
            capsule.bottom.y = placement.height;
            stance = {capsule, placement.footing};
            for (Fence& fence : std::span{fences_}.first(given_fences)) {
                fence.least = std::min(0.0F, fence.least - dot(fence.normal, *allowed));
            }
            moved = true;
            break;
        }

        const Contact& obstacle = *placement.obstacle;
        Vec2 away = horizontal(obstacle.normal);
        if (placement.footing) {
            // On a slope, a move also changes the height, which matters under a ceiling.
            const Vec3 ground = placement.footing->normal;
            away -= horizontal(ground) * (obstacle.normal.y / ground.y);
        }
        const float sideways = length(away);
        if (sideways < 0.02F) {
            break;
        }
        Fence fence{away / sideways};
        fence.least = dot(fence.normal, *allowed) + obstacle.depth / sideways;
        // A surface that the capsule already touches within the slop does not push it back.
        if (fence.least > 0 && fence.least * sideways < 0.9F * slop_) {
            fence.least = 0;
        }
        fences_.push_back(fence);
        if (obstacle.body != 0 && way.y == 0) {
            bumps_.body = obstacle.body;
            bumps_.body_normal = fence.normal;
        }
    }
    fences_.resize(given_fences);
    return moved;
}

bool Mover::walk_step(Stance& stance, Vec2 way) {
    const float hop = longest_hop(stance.capsule);
    const float up = std::max(gait_.step_height, gait_.substep * gait_.steepest) + 2 * slop_;
    const Reach bold{std::min(up, hop), std::min(gait_.ground_probe, hop),
                     stance.footing->floor_height};
    // For where climbing meets a ceiling, or the way down is over a short steep face.
    const Reach wary{0, bold.down, bold.floor_height, true};
    // Between round obstacles the fences are too strict for a long step, but not for a short one.
    for (const float share : {1.0F, 0.5F, 0.25F, 0.0F}) {
        const Vec3 part = with_height(way * share, 0);
        const float longest = 1.1F * length(part) + 2 * slop_;
        if (slide(stance, part, bold, longest) || slide(stance, part, wary, longest)) {
            if (!stance.footing) {
                // Only a trial: a capsule that is free to sink does so by gravity.
                const Stance trial = sunk_or_wedged(stance);
                stance = trial.capsule.bottom == stance.capsule.bottom ? trial : stance;
            }
            return true;
        }
    }
    return false;
}

void Mover::fly_step(Stance& stance, Vec2 way, bool may_land) {
    for (const float share : {1.0F, 0.5F, 0.25F}) {
        const Vec3 part = with_height(way * share, 0);
        // Flying into a walkable slope lifts the capsule onto it.
        const Reach reach{.up = length(part) * gait_.steepest + slop_, .down = -slop_};
        if (slide(stance, part, reach, 1.1F * length(part) + 2 * slop_)) {
            if (!may_land) {
                stance.footing.reset();
            }
            return;
        }
    }
    escape(stance, way);
}

void Mover::move_across(Stance& stance, Vec2 way, bool may_land) {
    const float steps =
        std::clamp(std::ceil(length(way) / gait_.substep), 1.0F, 1.0F * max_substeps);
    const Vec2 step = shortened(way / steps, gait_.substep);
    for (int i = 0; i < static_cast<int>(steps); ++i) {
        if (!stance.footing) {
            fly_step(stance, step, may_land);
        } else if (!walk_step(stance, step)) {
            escape(stance, step);
        }
    }
}

bool Mover::sink_step(Stance& stance, float depth) {
    return slide(stance, upward(-depth), {.up = depth + slop_}, stance.capsule.radius / 2);
}

void Mover::sink(Stance& stance, float depth) {
    float step = stance.capsule.radius / 2;
    for (int i = 0; i < max_substeps && depth > 0 && !stance.footing; ++i) {
        step = std::min(step, depth);
        const Vec2 start = horizontal(stance.capsule.bottom);
        if (sink_step(stance, step)) {
            // Sliding down a gentle groove or ridge is no faster than falling.
            depth -= std::max(step, length(horizontal(stance.capsule.bottom) - start));
        } else if (step /= 2; step < least_vertical_step) {
            stance = sunk_or_wedged(stance);
            return;
        }
    }
}

void Mover::rise(Stance& stance, float height) {
    const Reach nothing{.down = -slop_};
    float step = stance.capsule.radius / 2;
    for (int i = 0; i < max_substeps && height > 0; ++i) {
        step = std::min(step, height);
        // An overhang of 45 degrees or steeper turns the capsule aside; a flatter one stops it.
        if (slide(stance, upward(step), nothing, step + 4 * slop_)) {
            height -= step;
        } else if (step /= 2; step < least_vertical_step) {
            bumps_.ceiling = true;
            return;
        }
    }
}

/// Steep faces that hold a capsule between them are ground, or it could never jump out.
Stance Mover::sunk_or_wedged(Stance stance) {
    if (!sink_step(stance, stance.capsule.radius * wedge_share)) {
        stance.footing = Footing{upward(1), stance.capsule.bottom.y};
    }
    return stance;
}

/// For a capsule that cannot move at all, in case that is because it began inside something.
void Mover::escape(Stance& stance, Vec2 way) {
    const std::optional<Contact> inside = deepest_contact(vicinity_, stance.capsule);
    if (!inside) {
        return;
    }
    if (inside->body == 0) {
        unbury(vicinity_, stance.capsule);
        stance.footing.reset();
        return;
    }
    // A body has been forced into the capsule, which may walk out of it.
    vicinity_.ignore(inside->body);
    const Reach nothing{.down = -slop_};
    const std::optional<Footing> footing = stance.footing;
    slide(stance, with_height(way, 0), nothing, 1.1F * length(way));
    stance.footing = footing;
    vicinity_.ignore(0);
}

Bumps Mover::move(Stance& stance, Vec3 way) {
    bumps_ = {};
    slop_ = slop_at(stance.capsule.bottom);
    const Vec2 across = nearest_allowed(horizontal(way), fences_).value_or(Vec2{});
    if (stance.footing) {
        // The level never changes, so a capsule at rest on it stays as it is.
        if (across != Vec2{} || stance.footing->body != 0) {
            move_across(stance, across, true);
        }
        fences_.clear();
        return bumps_;
    }
    if (across != Vec2{}) {
        move_across(stance, across, way.y <= 0);
    }
    fences_.clear();
    if (way.y > 0) {
        rise(stance, way.y);
    } else {
        sink(stance, -way.y);
    }
    return bumps_;
}

void Mover::settle(Stance& stance, float depth) {
    slop_ = slop_at(stance.capsule.bottom);
    const Reach reach{2 * slop_, std::min(depth, longest_hop(stance.capsule)),
                      stance.capsule.bottom.y, true};
    if (!slide(stance, {}, reach, 0)) {
        stance.footing.reset();
    }
}

}  // namespace footfall

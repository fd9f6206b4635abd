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
/// The downward part of the normal of an overhang of 45 degrees, and a little for rounding.
constexpr float flattest_overhang = 0.7075F;
/// The same for 30 degrees, at an edge: a head slips past a lip of up to half the radius.
constexpr float flattest_lip = 0.8665F;
constexpr std::size_t max_noted_obstacles = 16;

/// The farthest that a capsule may step up or down and still overlap where it was.
float longest_hop(const Capsule& capsule) {
    return capsule.height - capsule.radius / 2;
}

/// Most moves have no fence, and the call is then a good part of their cost.
std::optional<Vec2> allowed_by(std::span<const Fence> fences, Vec2 wanted) {
    return fences.empty() ? wanted : nearest_allowed(wanted, fences);
}

/// The fence that keeps a move clear of the obstacle that it met after going `tried`. Nothing for
/// an obstacle that is squarely above or below.
std::optional<Fence> fence_against(const Placement& placement, const Contact& obstacle, Vec2 tried,
                                   float slop) {
    Vec2 away = horizontal(obstacle.normal);
    if (placement.footing) {
        // On a slope, a move also changes the height, which matters under a ceiling.
        const Vec3 ground = placement.footing->normal;
        away -= horizontal(ground) * (obstacle.normal.y / ground.y);
    }
    const float sideways = length(away);
    if (sideways < 0.02F) {
        return std::nullopt;
    }
    Fence fence{away / sideways};
    fence.least = dot(fence.normal, tried) + obstacle.depth / sideways;
    // A surface that the capsule already touches within the slop does not push it back.
    if (fence.least > 0 && fence.least * sideways < 0.9F * slop) {
        fence.least = 0;
    }
    return fence;
}

}  // namespace

Mover::Mover(const Solids& solids, const CapsuleTuning& tuning, Rules rules)
    : rules_{rules}, gait_{tuning}, vicinity_{solids}, finder_{vicinity_, gait_, rules} {
    company_.fences.reserve(256);
    company_.neighbours.reserve(64);
    obstacles_.reserve(max_noted_obstacles);
}

void Mover::begin(const Capsule& capsule) {
    slop_ = slop_at(capsule.bottom);
    leash_.reset();
    obstacles_.clear();
    // A capsule that has been forced into a prop may go wherever that gets no worse.
    const float depth =
        rules_.has(Correction::grounded_against_props) ? depth_in_props(vicinity_, capsule) : 0;
    finder_.tolerate_props(depth < crushing_share * capsule.radius ? depth : 0);
}

void Mover::note_obstacle(const Contact& obstacle) {
    hindrance_.may_leave = hindrance_.may_leave || obstacle.body != 0;
    ++obstacles_met_;
    if (obstacles_.size() < max_noted_obstacles) {
        obstacles_.push_back(obstacle);
    }
}

/// How much of a step of a rise or a fall may be taken, if an obstacle has turned it aside.
float Mover::share_within_leash(Vec3 from, Vec3 to) const {
    if (!leash_ || obstacles_.empty() || length(to - leash_->start) <= leash_->length + slop_) {
        return 1;
    }
    const Vec3 gone = from - leash_->start;
    const Vec3 step = to - from;
    const float slack = square(leash_->length) - length_squared(gone);
    if (slack <= 0) {
        return 0;
    }
    const float along = dot(gone, step);
    return (std::sqrt(square(along) + slack * length_squared(step)) - along) / length_squared(step);
}

std::optional<Contact> Mover::obstacle_among_neighbours(const Capsule& from, const Capsule& to) {
    std::optional<Contact> deepest;
    for (const Neighbour& neighbour : company_.neighbours) {
        const std::optional<Contact> contact = contact_with(neighbour, from, to, slop_);
        hindrance_.carries = hindrance_.carries && (!contact || neighbour.carries);
        keep_deepest(deepest, contact);
    }
    return deepest;
}

/// Tries the place at the end of `way`. Each obstacle there becomes a fence, and the nearest place
/// that the fences allow is tried next. A surface is so met only where the capsule would really
/// enter it, which is why seams between triangles catch nothing.
bool Mover::slide(Stance& stance, Vec3 way, const Reach& reach, float longest) {
    std::vector<Fence>& fences = company_.fences;
    const std::size_t given_fences = fences.size();
    // Other players are fences to a level move, and obstacles to a vertical one.
    const bool vertical = way.y != 0;
    const std::size_t first_fence = vertical ? given_fences : 0;
    const Vec2 wanted = horizontal(way);
    bool moved = false;
    for (int attempt = 0; attempt < max_obstacles; ++attempt) {
        std::optional<Vec2> allowed = allowed_by(std::span{fences}.subspan(first_fence), wanted);
        if (allowed && length_squared(*allowed) < square(slop_ / 16) && attempt > 0) {
            allowed = Vec2{};
        }
        if (!allowed || length_squared(*allowed) > square(longest) || dot(*allowed, wanted) < 0) {
            break;
        }
        if (!vertical && attempt > 0 && rules_.has(Correction::contacts_add_no_speed)) {
            // The nearest place beside a round obstacle can be farther off than the one wanted.
            allowed = shortened(*allowed, std::max(length(wanted), 2 * slop_) + slop_ / 16);
        }
        Capsule capsule = stance.capsule;
        capsule.bottom += with_height(*allowed, way.y);
        Placement placement = finder_.place(capsule, reach, slop_);
        capsule.bottom.y = placement.height;
        if (vertical && !placement.obstacle) {
            placement.obstacle = obstacle_among_neighbours(stance.capsule, capsule);
        }
        if (!placement.obstacle) {
            stance = {capsule, placement.footing};
            for (Fence& fence : std::span{fences}.first(given_fences - first_fence)) {
                fence.least = std::min(0.0F, fence.least - dot(fence.normal, *allowed));
            }
            moved = true;
            break;
        }

        const Contact& obstacle = *placement.obstacle;
        note_obstacle(obstacle);
        const std::optional<Fence> fence = fence_against(placement, obstacle, *allowed, slop_);
        const bool at_ceiling =
            leash_ && way.y > 0 &&
            -obstacle.normal.y > (placement.meets_edge ? flattest_lip : flattest_overhang);
        if (!fence || at_ceiling) {
            break;
        }
        fences.push_back(*fence);
        if (obstacle.body != 0 && !vertical) {
            bumps_.body = obstacle.body;
            bumps_.body_normal = fence->normal;
        }
    }
    fences.resize(given_fences);
    return moved;
}

bool Mover::walk_step(Stance& stance, Vec2 way) {
    const float hop = longest_hop(stance.capsule);
    float up = std::max(gait_.step_height, gait_.substep * gait_.steepest) + 2 * slop_;
    if (rules_.has(Correction::thin_ledges)) {
        // On steep stairs the capsule meets a step while it still hangs below the edge of the last.
        up += std::max(0.0F, stance.footing->floor_height - stance.capsule.bottom.y);
    }
    // Following the floor down from a player's head would lead into that player.
    const float down = stance.footing->body == loose_wedge ? 0 : gait_.ground_probe;
    const Reach bold{std::min(up, hop), std::min(down, hop), stance.footing->floor_height};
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

/// For a capsule that cannot sink by a short step, though it may by a longer one.
void Mover::sink_past_snag(Stance& stance) {
    const Stance trial = sunk_or_wedged(stance);
    if (leash_ && trial.capsule.bottom != stance.capsule.bottom) {
        const float longest = stance.capsule.radius * wedge_share;
        for (int doublings = 0; least_vertical_step * static_cast<float>(1 << doublings) < longest;
             ++doublings) {
            if (sink_step(stance, least_vertical_step * static_cast<float>(1 << doublings))) {
                return;
            }
        }
    }
    stance = trial;
}

void Mover::sink(Stance& stance, float depth) {
    float step = stance.capsule.radius / 2;
    for (int i = 0; i < max_substeps && depth > 0 && !stance.footing; ++i) {
        step = std::min(step, depth);
        const Vec3 start = stance.capsule.bottom;
        Stance sunk = stance;
        if (!sink_step(sunk, step)) {
            if (step /= 2; step < least_vertical_step) {
                sink_past_snag(stance);
                return;
            }
        } else if (const float share = share_within_leash(start, sunk.capsule.bottom); share < 1) {
            depth = step * share > slop_ / 8 ? step * share : 0;
        } else {
            stance = sunk;
            // Sliding down a gentle groove or ridge is no faster than falling.
            depth -= std::max(step, length(horizontal(sunk.capsule.bottom - start)));
        }
    }
}

void Mover::rise(Stance& stance, float height) {
    const Reach nothing{.down = -slop_};
    float step = stance.capsule.radius / 2;
    for (int i = 0; i < max_substeps && height > 0; ++i) {
        step = std::min(step, height);
        // An overhang of 45 degrees or steeper turns the capsule aside; a flatter one stops it.
        Stance risen = stance;
        if (!slide(risen, upward(step), nothing, step + 4 * slop_)) {
            if (step /= 2; step < least_vertical_step) {
                bumps_.ceiling = true;
                return;
            }
        } else if (const float share =
                       share_within_leash(stance.capsule.bottom, risen.capsule.bottom);
                   share < 1) {
            height = step * share > slop_ / 8 ? step * share : 0;
        } else {
            stance = risen;
            height -= step;
        }
    }
}

/// Steep faces that hold a capsule between them are ground, or it could never jump out.
Stance Mover::sunk_or_wedged(Stance stance) {
    hindrance_ = {};
    if (!sink_step(stance, stance.capsule.radius * wedge_share) && hindrance_.carries) {
        stance.footing =
            Footing{upward(1), stance.capsule.bottom.y, hindrance_.may_leave ? loose_wedge : 0};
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
    begin(stance.capsule);
    const Vec2 across = allowed_by(company_.fences, horizontal(way)).value_or(Vec2{});
    const bool flies = !stance.footing;
    if (flies && rules_.has(Correction::contacts_add_no_speed)) {
        leash_ = {stance.capsule.bottom, length(way)};
    }
    // The level never changes, so a capsule at rest on it stays as it is.
    if (across != Vec2{} || (!flies && stance.footing->body != 0)) {
        move_across(stance, across, !flies || way.y <= 0);
    }
    const std::size_t met_across = obstacles_met_;
    if (flies && way.y > 0) {
        // What a slope or an edge has lifted it by is a part of the rise.
        rise(stance, leash_ ? way.y - (stance.capsule.bottom.y - leash_->start.y) : way.y);
    } else if (flies) {
        sink(stance, -way.y);
    }
    if (leash_ && !stance.footing && obstacles_met_ > met_across) {
        const float missed = way.y - (stance.capsule.bottom.y - leash_->start.y);
        const bool cut_short = missed / way.y > 0 && std::fabs(missed) > slop_ / 8;
        bumps_.headway = cut_short ? std::max(0.0F, 1 - missed / way.y) : 1;
    }
    company_.fences.clear();
    company_.neighbours.clear();
    return bumps_;
}

void Mover::lift(Stance& stance, float height) {
    begin(stance.capsule);
    Stance lifted{stance.capsule};
    rise(lifted, height);
    if (stance.footing) {
        stance.footing->floor_height += lifted.capsule.bottom.y - stance.capsule.bottom.y;
    }
    stance.capsule = lifted.capsule;
}

void Mover::settle(Stance& stance, float depth) {
    begin(stance.capsule);
    const Reach reach{2 * slop_, std::min(depth, longest_hop(stance.capsule)),
                      stance.capsule.bottom.y, true};
    if (!slide(stance, {}, reach, 0)) {
        stance.footing.reset();
    }
}

}  // namespace footfall

#pragma once

#include "sim/collision/fences.hpp"
#include "sim/collision/footing.hpp"
#include "sim/collision/neighbour.hpp"

namespace footfall {

/// A capsule and what it stands on.
struct Stance {
    Capsule capsule;
    std::optional<Footing> footing;
};

/// What a move ran into.
struct Bumps {
    bool ceiling = false;
    BodyId body = 0;   ///< A platform or prop that stopped the horizontal part.
    Vec2 body_normal;  ///< Out of that body.
};

/// How other players limit a move.
struct Company {
    std::vector<Fence> fences;          ///< Its horizontal part.
    std::vector<Neighbour> neighbours;  ///< Its vertical part, and any sliding that comes of that.
};

/// Moves a capsule among the solids. It only ever goes from one free place to another that is too
/// close for a surface to lie between, so it cannot end inside anything or pass through it.
class Mover {
public:
    Mover(const Solids& solids, const CapsuleTuning& tuning);
    Mover(const Mover&) = delete;
    Mover& operator=(const Mover&) = delete;

    /// Call `use` on it with the capsule's own cache before moving that capsule.
    Vicinity& vicinity() { return vicinity_; }

    /// Turns to a capsule of another tuning.
    void use(const CapsuleTuning& tuning) { gait_ = Gait{tuning}; }

    /// For the next move, which clears it.
    Company& company() { return company_; }

    /// A capsule with a footing follows the ground, up steps and down, and ignores `way.y`. One
    /// without flies, and gains a footing on touching ground. Both slide along what they meet.
    Bumps move(Stance& stance, Vec3 way);

    /// Gives a capsule a footing if there is ground within `depth`, and otherwise takes it away.
    void settle(Stance& stance, float depth);

    /// Raises a capsule as far as the solids allow, and keeps its footing.
    void lift(Stance& stance, float height);

private:
    /// What has been in the way of a trial.
    struct Hindrance {
        bool may_leave = false;
        bool carries = true;
    };

    std::optional<Contact> obstacle_among_neighbours(const Capsule& from, const Capsule& to);
    bool slide(Stance& stance, Vec3 way, const Reach& reach, float longest);
    bool walk_step(Stance& stance, Vec2 way);
    void fly_step(Stance& stance, Vec2 way, bool may_land);
    void move_across(Stance& stance, Vec2 way, bool may_land);
    bool sink_step(Stance& stance, float depth);
    void sink(Stance& stance, float depth);
    void rise(Stance& stance, float height);
    Stance sunk_or_wedged(Stance stance);
    void escape(Stance& stance, Vec2 way);

    Gait gait_;
    Vicinity vicinity_;
    FootingFinder finder_;
    Company company_;
    Hindrance hindrance_;
    float slop_ = 0;  ///< For the move under way.
    Bumps bumps_;
};

}  // namespace footfall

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
    /// The share of a rise or a fall that was made, where something turned it aside.
    float headway = 1;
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
    Mover(const Solids& solids, const CapsuleTuning& tuning, Rules rules = Rules{});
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

    /// The first few obstacles that the last move met.
    std::span<const Contact> obstacles() const { return obstacles_; }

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

    /// A flight ends no farther from its start than it would have with nothing in its way.
    struct Leash {
        Vec3 start;
        float length = 0;
    };

    void begin(const Capsule& capsule);
    void note_obstacle(const Contact& obstacle);
    float share_within_leash(Vec3 from, Vec3 to) const;
    std::optional<Contact> obstacle_among_neighbours(const Capsule& from, const Capsule& to);
    bool slide(Stance& stance, Vec3 way, const Reach& reach, float longest);
    bool walk_step(Stance& stance, Vec2 way);
    void fly_step(Stance& stance, Vec2 way, bool may_land);
    void move_across(Stance& stance, Vec2 way, bool may_land);
    bool sink_step(Stance& stance, float depth);
    void sink_past_snag(Stance& stance);
    void sink(Stance& stance, float depth);
    void rise(Stance& stance, float height);
    Stance sunk_or_wedged(Stance stance);
    void escape(Stance& stance, Vec2 way);

    Rules rules_;
    Gait gait_;
    Vicinity vicinity_;
    FootingFinder finder_;
    Company company_;
    Hindrance hindrance_;
    float slop_ = 0;  ///< For the move under way.
    std::optional<Leash> leash_;
    Bumps bumps_;
    std::vector<Contact> obstacles_;
    std::size_t obstacles_met_ = 0;  ///< Ever, including those not noted.
};

}  // namespace footfall

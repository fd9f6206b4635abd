#pragma once

// Where a capsule would stand at one place on the map, and what would be in its way there.

#include "sim/collision/vicinity.hpp"
#include "sim/state/tuning.hpp"

namespace footfall {

/// How deep a surface may reach into a capsule before it counts. Floats are coarser far from the
/// origin, so it grows there.
inline float slop_at(Vec3 place) {
    return 3e-4F + 4e-7F * std::max({std::fabs(place.x), std::fabs(place.y), std::fabs(place.z)});
}

/// What the capsule's tuning means for the mover.
struct Gait {
    explicit Gait(const CapsuleTuning& capsule);

    float step_height;
    float ground_probe;
    float level_enough;  ///< The least upward part of a walkable normal.
    float steepest;      ///< The tangent of the slope limit.
    /// The longest move made at once: too short to pass through a surface, or to mistake a ledge
    /// for a slope.
    float substep;
};

struct Footing {
    Vec3 normal;
    float floor_height = 0;  ///< Of the point that carries the capsule.
    BodyId body = 0;
};

/// Where a capsule may look for support, measured from its bottom.
struct Reach {
    float up = 0;
    float down = 0;
    /// For a walking capsule, the floor that steps are measured from.
    std::optional<float> floor_height;
    /// Whether a steep face may hold the capsule up while there is ground within reach below.
    bool perches = false;
    bool climbs_steps = true;
};

struct Placement {
    float height = 0;  ///< Of the capsule's bottom.
    std::optional<Footing> footing;
    std::optional<Contact> obstacle;  ///< The deepest. With one, the capsule cannot be here.
    bool meets_edge = false;          ///< That obstacle is an edge or a corner, and not a face.
    std::optional<Vec3> step;         ///< The top of the step whose front the capsule is climbing.
};

class FootingFinder {
public:
    FootingFinder(Vicinity& vicinity, const Gait& gait, Rules rules);

    Placement place(const Capsule& capsule, const Reach& reach, float slop);

    /// Until the next call, a prop is an obstacle only past this depth.
    void tolerate_props(float depth) { prop_tolerance_ = depth; }

private:
    class Search;

    bool tops_out(const Capsule& capsule, const Perch& perch, float limit, Footing& footing) const;
    bool has_tread(Vec3 step, float highest_step, float radius);
    std::optional<Contact> obstacle_in(const Triangle& triangle, const Capsule& capsule,
                                       float slop) const;
    Placement find(const Capsule& capsule, const Reach& reach, float slop);

    Vicinity& vicinity_;
    const Gait& gait_;
    Rules rules_;
    float prop_tolerance_ = 0;
    /// For each triangle selected. The capsule is clear of it when its bottom is that high.
    std::vector<FacePerch> perches_;
    std::vector<std::uint32_t> picked_;
};

}  // namespace footfall

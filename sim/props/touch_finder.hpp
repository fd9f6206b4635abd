#pragma once

#include <optional>
#include <span>

#include "sim/collision/level_tree.hpp"
#include "sim/props/body.hpp"
#include "sim/props/ride.hpp"
#include "sim/state/rules.hpp"

namespace footfall::props {

/// Things this close are in touch even at rest.
inline constexpr float touching = 0.02F;

/// Finds where a prop, named by its index, touches other things or may do so within a step.
class TouchFinder {
public:
    /// The tree and the builds must outlive this object.
    TouchFinder(const LevelTree& tree, std::span<const Build> builds, float seconds, Rules rules);

    /// A prop's shape stays where it was when it was first asked about after this call.
    void begin_step(std::span<const Prop> props);

    /// The widest gap that the prop's own motion can close.
    float reach_of(std::uint32_t index) const;
    Box bounds_within(std::uint32_t index, float reach) const;
    /// Tighter, and dearer to find.
    Box tight_bounds(std::uint32_t index, float reach);

    /// What the last of the next three found.
    Touches& touches() { return touches_; }
    void touch_level(std::uint32_t index);
    /// Returns how far the platform carries the prop's centre.
    Vec3 touch_ride(std::uint32_t index, const Ride& ride);
    void touch_prop(std::uint32_t index, std::uint32_t other);

    /// `travel` is how far the player itself moves in the step.
    std::optional<Touch> touch_with(std::uint32_t index, const Capsule& player, float travel);
    std::optional<Touch> touch_with(std::uint32_t index, const Ball& ball, float travel);

private:
    struct Placed {
        bool current = false;
        Convex shape;  ///< In the level's space.
        bool box_is_current = false;
        OrientedBox box;
    };

    const Convex& shape_of(std::uint32_t index);
    const OrientedBox& box_of(std::uint32_t index);
    Ball ball_of(std::uint32_t index) const;
    Nearest nearest_on_prop(std::uint32_t index, Vec3 point);
    void touch_triangle(std::uint32_t index, Vec3 a, Vec3 b, Vec3 c, const Approach& approach);

    const LevelTree& tree_;
    std::span<const Build> builds_;
    float seconds_;  ///< Of a step.
    bool knows_boxes_;
    std::span<const Prop> props_;
    std::vector<Placed> placed_;
    std::vector<std::uint32_t> nearby_;
    Convex triangle_;
    Touches touches_;
};

}  // namespace footfall::props

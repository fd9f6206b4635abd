#pragma once

#include <span>
#include <vector>

#include "sim/collision/mover.hpp"
#include "sim/state/world.hpp"

namespace footfall {

/// The players' capsules as they were when the tick began, in a grid. Everyone moves against
/// these, so no id has an advantage.
class Crowd {
public:
    /// A player of the class n has the tuning `classes[n - 1]`.
    Crowd(const Tuning& tuning, float tick_seconds, std::span<const Tuning> classes = {});

    /// If there are `leads`, each player stands that far from its position.
    void assemble(std::span<const Player> players, std::span<const Vec3> leads = {});

    /// Makes it as though a player had begun the tick with this pose and class.
    void relocate(std::size_t index, const PastPose& pose, std::uint8_t player_class);

    /// Until the next call, this player is in nobody's way. A holder overlooks its victim.
    void overlook(std::optional<std::size_t> index) { overlooked_ = index; }

    /// How many players were assembled.
    std::size_t size() const { return poses_.size(); }
    /// Of any class.
    float widest_radius() const { return widest_radius_; }

    /// By index into the players. A dead player's has no height.
    const PastPose& pose(std::size_t index) const { return poses_[index]; }

    /// The living players whose axis is over or under the box, by rising index, until the next
    /// call.
    std::span<const std::uint32_t> within(const Box& box);

    /// Adds to `company` those who limit a player's move. Sideways it takes at most half of the gap
    /// to each, who may take the other half. Returns the way, changed so as to ease the player out
    /// of those it overlaps.
    Vec3 hem_in(std::size_t index, const Stance& stance, Vec3 way, Company& company);

    /// Whether a player's capsule can change from one shape to another and enter nobody.
    bool has_room(std::size_t index, const Capsule& from, const Capsule& to);

    /// How far a player must rise to be clear of those that have come up into it from below.
    float depth_in_bearers(std::size_t index);

private:
    struct Entry {
        Vec2 axis;
        std::uint32_t index;
    };

    /// What a class's tuning means for the crowd.
    struct Build {
        float radius;
        float gravity;
        float longest_ease;
        float tallest_step;
    };

    struct Flight {
        bool airborne = false;
        float fall = 0;  ///< The farthest that it can fall in this tick.
    };

    const Build& build_of(std::uint8_t player_class) const;
    /// The distance between the axes of two that touch.
    float width_between(std::size_t index, std::size_t other) const {
        return builds_[index].radius + builds_[other].radius;
    }
    void fill_grid();
    std::uint32_t cell_of(std::int32_t column, std::int32_t row) const;
    /// What `within` returns, in any order.
    std::span<std::uint32_t> collect(const Box& box);
    /// As `within`, but of a heap of players only the nearest.
    std::span<const std::uint32_t> around(Vec3 place, float range);
    /// How far one's axis is above or below another's: 0 where they are level with each other.
    float height_between(std::size_t index, std::size_t other) const;
    /// Adds the fence toward one other, and returns the move that eases the player out of it.
    Vec2 fence_off(std::size_t index, std::size_t other, std::vector<Fence>& fences) const;
    Neighbour neighbour_of(std::size_t index, std::size_t other, bool rising) const;

    std::vector<Build> class_builds_;
    float widest_radius_ = 0;
    float tick_seconds_;
    bool grid_is_stale_ = false;
    std::optional<std::size_t> overlooked_;
    std::uint32_t side_bits_ = 0;  ///< The grid wraps around after 2^this cells on each axis.
    std::vector<PastPose> poses_;
    std::vector<Build> builds_;
    std::vector<Flight> flights_;
    std::vector<std::uint32_t> cell_starts_;
    std::vector<Entry> entries_;        ///< Grouped by cell.
    std::vector<std::uint32_t> found_;  ///< Room for all, and one more.
};

}  // namespace footfall

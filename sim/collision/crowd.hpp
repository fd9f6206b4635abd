#pragma once

#include <span>
#include <vector>

#include "sim/collision/fences.hpp"
#include "sim/collision/shapes.hpp"
#include "sim/state/world.hpp"

namespace footfall {

/// The players' capsules as they were when the tick began, in a grid. Everyone moves against
/// these, so no id has an advantage.
class Crowd {
public:
    void assemble(std::span<const Player> players, float radius);

    /// By index into the players. A dead player's has no height.
    const PastPose& pose(std::size_t index) const { return poses_[index]; }

    /// The living players whose axis is over or under the box, by rising index, until the next
    /// call.
    std::span<const std::uint32_t> within(const Box& box);

    /// Fences a player's move so that it takes at most half of the gap to each neighbour, who may
    /// take the other half. Returns the move that eases it out of those it overlaps.
    Vec2 fence_in(std::size_t index, float distance, float longest_ease,
                  std::vector<Fence>& fences);

private:
    struct Entry {
        Vec2 axis;
        std::uint32_t index;
    };

    std::uint32_t cell_of(std::int32_t column, std::int32_t row) const;

    float radius_ = 0;
    std::uint32_t side_bits_ = 0;  ///< The grid wraps around after 2^this cells on each axis.
    std::vector<PastPose> poses_;
    std::vector<std::uint32_t> cell_starts_;
    std::vector<Entry> entries_;  ///< Grouped by cell.
    std::vector<std::uint32_t> found_;
};

}  // namespace footfall

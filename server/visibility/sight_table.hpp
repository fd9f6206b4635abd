#pragma once

#include <memory>
#include <string>

#include "server/visibility/region_grid.hpp"
#include "sim/tick/scene.hpp"

namespace footfall::visibility {

/// The farthest that a table allows a player to get, in metres, before its client hears of others.
inline constexpr float max_viewer_travel = 6;

struct SightOptions {
    /// How far a camera may be from its player, in metres. It may be behind a wall.
    float camera_distance = 4;
    /// The surfaces that hide nothing, such as glass and invisible walls.
    std::vector<std::string> see_through;
};

/// What a table needs to know of the players' capsules, in all of their classes.
struct Figure {
    float anchor_height = 1e30F;  ///< Of a point that is inside every capsule.
    float radius = 0;
    float height = 0;

    bool operator==(const Figure&) const = default;
};

Figure figure_of(const Scene& scene);

/// A potentially visible set, with distances in place of bits: for two places where players can be,
/// how far from the first a camera must be to have any chance of seeing a player at the second.
/// Only the level's fixed triangles hide anything. It never changes, so threads may share it.
class SightTable {
public:
    /// A place where a player can be: at a floor, or in a jump above it.
    using Target = std::uint32_t;
    /// Anywhere else. What is there may be seen by anyone.
    static constexpr Target none = ~0U;

    /// What one player's cameras might see. The default one sees everything.
    class Outlook {
    public:
        bool may_see(Target target) const {
            return distances_ == nullptr || target == none || distances_[target] <= reach_;
        }

    private:
        friend class SightTable;
        const std::uint8_t* distances_ = nullptr;
        std::uint8_t reach_ = 0;
    };

    /// Takes up to some seconds. The cells are as small as that allows.
    SightTable(const Scene& scene, const SightOptions& options);

    float cell_size() const { return grid_->cell_size(); }

    /// Of a player whose capsule has its bottom here.
    Target target_at(Vec3 position) const;
    /// For something small, which may be as high up as the head of a player there.
    Target target_around(Vec3 point) const;
    /// For a player who may go `travel` metres from there.
    Outlook outlook_from(Vec3 position, float travel) const;

private:
    class Builder;

    /// The distance that is farther than any camera gets.
    static constexpr std::uint8_t out_of_reach = 255;

    float camera_distance_;
    float metres_in_a_unit_;
    Figure figure_;
    std::unique_ptr<RegionGrid> grid_;
    std::vector<Target> targets_;         ///< By region.
    std::vector<std::uint32_t> viewers_;  ///< By cell.
    std::size_t target_count_ = 0;
    std::vector<std::uint8_t> distances_;  ///< By viewer, and then by target.
};

}  // namespace footfall::visibility

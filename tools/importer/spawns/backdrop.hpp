#pragma once

// The large, bare surfaces that a level stands on or floats over, and is not played on.

#include <span>

#include "sim/collision/level_tree.hpp"
#include "sim/state/tuning.hpp"

namespace footfall::importer {

/// The height of a sea, if the level floats over one: a bare, flat surface that is larger than all
/// the rest, with nothing near it. `movers` are where props and platforms go.
std::optional<float> sea_height(const LevelTree& tree, std::span<const Box> movers,
                                const CapsuleTuning& capsule);

/// A flat plane that is bare but for the part where the level's detail is.
struct GroundPlane {
    /// Seen from above, the detail lies between two lines square to each of these.
    static constexpr auto axes =
        std::to_array<Vec2>({{1, 0}, {0, 1}, {1, 1}, {1, -1}, {2, 1}, {2, -1}, {1, 2}, {1, -2}});

    float height = 0;
    std::array<std::pair<float, float>, axes.size()> detail{};

    bool is_among_detail(Vec3 place) const;
    /// The detail, and room around it for players.
    Box surroundings() const;
};

std::optional<GroundPlane> find_ground_plane(const LevelTree& tree, std::span<const Box> movers);

}  // namespace footfall::importer

#include "server/visibility/sight_table.hpp"

#include "server/visibility/beam_sweep.hpp"
#include "server/visibility/camera_reach.hpp"
#include "server/visibility/occluders.hpp"
#include "server/visibility/standing_room.hpp"

namespace footfall::visibility {
namespace {

/// In metres.
constexpr float smallest_cell = 1.5F;
/// How far limbs and weapons may stick out of a capsule, in metres.
constexpr float limb_length = 0.3F;

// These bound the memory and the time that a table takes. Cells grow to keep within them.
constexpr float max_cells = 300'000;
constexpr float max_targets = 5'000;
constexpr std::size_t max_viewers = 12'000;
constexpr float max_sightings = 20e6F;  ///< The regions in sight, summed over all targets.

/// So many targets are swept to estimate that sum.
constexpr std::size_t sample_size = 24;

}  // namespace

Figure figure_of(const Scene& scene) {
    Figure figure;
    for (std::size_t i = 0; i <= scene.classes.size(); ++i) {
        const CapsuleTuning& capsule = scene.tuning_of(static_cast<std::uint8_t>(i)).capsule;
        figure = {std::min<float>(figure.anchor_height, capsule.radius),
                  std::max<float>(figure.radius, capsule.radius),
                  std::max<float>(figure.height, capsule.height)};
    }
    return figure;
}

/// One try at a table, with cells of one size.
class SightTable::Builder {
public:
    Builder(const RegionGrid& grid, const Scene& scene, const Figure& figure)
        : grid_{grid},
          figure_{figure},
          graph_{grid},
          sweep_{grid, graph_},
          stacks_{standing_room(scene, grid, graph_, figure.anchor_height)} {}

    /// How many times larger the cells should be. At most 1 if these will do.
    float growth_needed() {
        const auto targets = static_cast<float>(stacks_.size());
        if (targets > max_targets) {
            return std::sqrt(targets / max_targets);
        }
        if (stacks_.empty()) {
            return 0;
        }
        // The median of the nearer half: a few places, and far rooftops, have the whole sky in
        // sight.
        std::array<float, sample_size> sample{};
        for (std::size_t i = 0; i < sample_size; ++i) {
            const Stack& stack = stacks_[i * stacks_.size() / (2 * sample_size)];
            sample[i] = static_cast<float>(in_sight_of(stack).size());
        }
        std::ranges::sort(sample);
        const float sightings = sample[sample_size / 2] * targets;
        // Targets go with the square of the size, and the regions in sight nearly with its cube.
        return std::sqrt(std::sqrt(sightings / max_sightings));
    }

    /// Goes outward from the spawn points, and leaves out what is beyond the limit of work.
    void fill(SightTable& table) {
        const std::vector<Cell> viewers = number_viewers(table);
        const float unit = cells(table.metres_in_a_unit_);
        CameraReach reach{
            grid_,
            {-cells(figure_.anchor_height), cells(figure_.height - figure_.anchor_height)},
            unit * out_of_reach};
        table.target_count_ = stacks_.size();
        table.targets_.assign(grid_.region_count(), none);
        table.distances_.resize(viewers.size() * stacks_.size());
        float sightings = 0;
        for (Target target = 0; target < stacks_.size() && sightings < 1.25F * max_sightings;
             ++target) {
            for (const RegionId region : stacks_[target]) {
                table.targets_[region] = target;
            }
            const std::span<const RegionId> in_sight = in_sight_of(stacks_[target]);
            sightings += static_cast<float>(in_sight.size());
            reach.aim_at(in_sight);
            for (std::size_t viewer = 0; viewer < viewers.size(); ++viewer) {
                table.distances_[viewer * stacks_.size() + target] = static_cast<std::uint8_t>(
                    std::min<float>(reach.distance_from(viewers[viewer]) / unit, out_of_reach));
            }
        }
    }

private:
    float cells(float metres) const { return metres / grid_.cell_size(); }

    /// A camera goes through walls, so all of a cell is one viewer.
    std::vector<Cell> number_viewers(SightTable& table) const {
        table.viewers_.assign(grid_.cell_count(), none);
        std::vector<Cell> viewers;
        for (const Stack& stack : stacks_) {
            for (const RegionId region : stack) {
                std::uint32_t& viewer = table.viewers_[grid_.index_of(grid_.cell_of(region))];
                if (viewer == none && viewers.size() < max_viewers) {
                    viewer = static_cast<std::uint32_t>(viewers.size());
                    viewers.push_back(grid_.cell_of(region));
                }
            }
        }
        return viewers;
    }

    std::span<const RegionId> in_sight_of(const Stack& stack) {
        const float side = cells(figure_.radius + limb_length);
        const Vec3 below{side, cells(figure_.anchor_height), side};
        const Vec3 above{side, cells(figure_.height - figure_.anchor_height + limb_length), side};
        Extent box;
        for (const RegionId region : stack) {
            const Vec3 corner = corner_of(grid_.cell_of(region));
            box = hull(box, extent_between(corner - below, corner + Vec3{1, 1, 1} + above));
        }
        return sweep_.regions_in_sight(stack.front(), box);
    }

    const RegionGrid& grid_;
    Figure figure_;
    PortalGraph graph_;
    BeamSweep sweep_;
    std::vector<Stack> stacks_;
};

SightTable::SightTable(const Scene& scene, const SightOptions& options)
    : camera_distance_{options.camera_distance},
      metres_in_a_unit_{(options.camera_distance + max_viewer_travel) / (out_of_reach - 1)},
      figure_{figure_of(scene)} {
    const Level& level = *scene.level;
    // The grid must hold every camera of a player who is at the level.
    const Box bounds = grown(level.mesh.triangles.empty() ? Box{{}, {}} : scene.tree->bounds(),
                             camera_distance_ + max_viewer_travel + figure_.height);
    const Vec3 span = bounds.max - bounds.min;
    float size = smallest_cell;
    while ((span.x / size + 2) * (span.y / size + 2) * (span.z / size + 2) > max_cells) {
        size *= 1.05F;
    }
    const std::vector<Triangle> occluders = occluders_of(level, options.see_through);
    while (true) {
        grid_ = std::make_unique<RegionGrid>(occluders, bounds, size);
        Builder builder{*grid_, scene, figure_};
        const float growth = builder.growth_needed();
        if (growth <= 1) {
            builder.fill(*this);
            return;
        }
        size *= 1.05F * growth;
    }
}

SightTable::Target SightTable::target_at(Vec3 position) const {
    const auto region = grid_->region_at(grid_->point_at(position + upward(figure_.anchor_height)));
    return region ? targets_[*region] : none;
}

SightTable::Target SightTable::target_around(Vec3 point) const {
    const Target here = target_at(point);
    return here != none ? here
                        : target_at(point - upward(figure_.height - 2 * figure_.anchor_height));
}

SightTable::Outlook SightTable::outlook_from(Vec3 position, float travel) const {
    Outlook outlook;
    // A player who is high in the air counts as one on the floor below who can get up there.
    for (Cell cell = cell_at(grid_->point_at(position + upward(figure_.anchor_height)));
         grid_->contains(cell) && travel <= max_viewer_travel; --cell[1]) {
        if (const std::uint32_t viewer = viewers_[grid_->index_of(cell)]; viewer != none) {
            outlook.distances_ = &distances_[viewer * target_count_];
            outlook.reach_ =
                static_cast<std::uint8_t>((camera_distance_ + travel) / metres_in_a_unit_);
            break;
        }
        travel += grid_->cell_size();
    }
    return outlook;
}

}  // namespace footfall::visibility

#pragma once

#include "server/visibility/portal_graph.hpp"

namespace footfall::visibility {

/// Finds the regions from which something in a box might be seen. It may find too many, but misses
/// none. Each straight line runs mainly one way along one axis. For each of those six ways, the
/// sweep takes the lines from the box across one layer of cells after another. It keeps only the
/// bounds of the lines that enter a region, and every portal narrows them.
class BeamSweep {
public:
    BeamSweep(const RegionGrid& grid, const PortalGraph& graph);

    /// For what is in `box`, and is joined to `region` inside it. Valid until the next call.
    std::span<const RegionId> regions_in_sight(RegionId region, const Extent& box);

private:
    /// The lines that enter a region. Both members are along the two axes across the sweep.
    struct Beam {
        std::array<Interval, 2> place;
        std::array<Interval, 2> slope;
    };

    void sweep(std::size_t axis, std::int32_t sign);
    void cross_layer(RegionId region, const Beam& beam);
    void leave_layer(const Portal& portal, const Beam& beam);
    void enter(RegionId region, const Beam& beam);

    const RegionGrid& grid_;
    const PortalGraph& graph_;

    Extent box_;
    std::vector<RegionId> sources_;
    std::vector<RegionId> in_sight_;
    std::vector<bool> is_in_sight_;

    std::size_t axis_ = 0;
    std::int32_t sign_ = 1;
    std::array<std::size_t, 2> across_{};
    Interval nearness_;  ///< 1 over the way from the box to the layer's end, once past the box.
    std::vector<Beam> beams_;  ///< By region; empty but for those in `entered_`.
    std::vector<RegionId> entered_;
    std::vector<RegionId> layer_;
    std::vector<RegionId> crossed_;
};

}  // namespace footfall::visibility

#pragma once

#include "server/visibility/interval.hpp"
#include "server/visibility/region_grid.hpp"

namespace footfall::visibility {

/// The opening from a region to one in the next cell.
struct Portal {
    Extent bounds;
    RegionId to = 0;
    std::uint8_t axis = 0;
    std::int8_t sign = 0;  ///< 1 or -1: which way along that axis it leads.
};

class PortalGraph {
public:
    explicit PortalGraph(const RegionGrid& grid);

    std::span<const Portal> portals_of(RegionId region) const {
        return {portals_.data() + starts_[region], portals_.data() + starts_[region + 1]};
    }

    /// Adds to `regions` all that they lead to through the portals for which `passes(portal)`.
    /// `reached` is by region, and must be true for just those in `regions`.
    void flood(std::vector<RegionId>& regions, std::vector<bool>& reached,
               const auto& passes) const {
        for (std::size_t i = 0; i < regions.size(); ++i) {
            for (const Portal& portal : portals_of(regions[i])) {
                if (!reached[portal.to] && passes(portal)) {
                    reached[portal.to] = true;
                    regions.push_back(portal.to);
                }
            }
        }
    }

private:
    std::vector<Portal> portals_;
    std::vector<std::uint32_t> starts_{0};
};

}  // namespace footfall::visibility

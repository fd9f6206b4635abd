#include "server/visibility/beam_sweep.hpp"

#include <utility>

namespace footfall::visibility {
namespace {

Interval span_of_cell(std::int32_t coordinate) {
    return {static_cast<float>(coordinate), static_cast<float>(coordinate + 1)};
}

/// Of the lines that go from anywhere in `from` to anywhere in `to`. `nearness` is 1 over the way
/// between them, along the sweep.
Interval slopes_between(Interval from, Interval to, Interval nearness) {
    const float least = to.low - from.high;
    const float most = to.high - from.low;
    return {std::min(least * nearness.low, least * nearness.high),
            std::max(most * nearness.low, most * nearness.high)};
}

}  // namespace

BeamSweep::BeamSweep(const RegionGrid& grid, const PortalGraph& graph)
    : grid_{grid}, graph_{graph}, is_in_sight_(grid.region_count()), beams_(grid.region_count()) {}

std::span<const RegionId> BeamSweep::regions_in_sight(RegionId region, const Extent& box) {
    for (const RegionId last : in_sight_) {
        is_in_sight_[last] = false;
    }
    box_ = box;
    in_sight_ = {region};
    is_in_sight_[region] = true;
    graph_.flood(in_sight_, is_in_sight_,
                 [&](const Portal& portal) { return overlap(portal.bounds, box); });
    sources_ = in_sight_;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        sweep(axis, 1);
        sweep(axis, -1);
    }
    return in_sight_;
}

void BeamSweep::sweep(std::size_t axis, std::int32_t sign) {
    axis_ = axis;
    sign_ = sign;
    across_ = {(axis + 1) % 3, (axis + 2) % 3};
    const auto layer_of = [&](RegionId region) { return sign * grid_.cell_of(region)[axis]; };
    std::ranges::sort(sources_, {}, layer_of);
    auto source = sources_.begin();
    for (std::int32_t layer = layer_of(*source); source != sources_.end() || !entered_.empty();
         ++layer) {
        for (; source != sources_.end() && layer_of(*source) == layer; ++source) {
            Beam beam{.slope = {{{-1, 1}, {-1, 1}}}};
            for (std::size_t i = 0; i < 2; ++i) {
                // A portal's margin can admit a cell that the box just misses.
                beam.place[i] =
                    intersection(box_[across_[i]] + Interval{-2 * widest_crack, 2 * widest_crack},
                                 span_of_cell(grid_.cell_of(*source)[across_[i]]));
            }
            enter(*source, beam);
        }
        const Interval cells = span_of_cell(sign * layer);
        const Interval from = box_[axis];
        const Interval way = sign > 0 ? Interval{cells.high - from.high, cells.high - from.low}
                                      : Interval{from.low - cells.low, from.high - cells.low};
        nearness_ = way.low > 0 ? Interval{1 / way.high, 1 / way.low} : Interval{};
        std::swap(layer_, entered_);
        entered_.clear();
        for (const RegionId region : layer_) {
            cross_layer(region, std::exchange(beams_[region], {}));
        }
    }
}

/// On its way through the layer, a beam may go sideways into other regions.
void BeamSweep::cross_layer(RegionId region, const Beam& beam) {
    const std::array swept{beam.place[0] + hull(beam.slope[0], {0, 0}),
                           beam.place[1] + hull(beam.slope[1], {0, 0})};
    const auto leans_toward = [&](const Portal& portal) {
        const Interval slope = beam.slope[portal.axis == across_[0] ? 0 : 1];
        return portal.sign > 0 ? slope.high > 0 : slope.low < 0;
    };
    crossed_ = {region};
    for (std::size_t i = 0; i < crossed_.size(); ++i) {
        if (!is_in_sight_[crossed_[i]]) {
            is_in_sight_[crossed_[i]] = true;
            in_sight_.push_back(crossed_[i]);
        }
        for (const Portal& portal : graph_.portals_of(crossed_[i])) {
            if (portal.axis == axis_) {
                if (portal.sign == sign_) {
                    leave_layer(portal, beam);
                }
            } else if (leans_toward(portal) && overlap(portal.bounds[across_[0]], swept[0]) &&
                       overlap(portal.bounds[across_[1]], swept[1]) &&
                       std::ranges::find(crossed_, portal.to) == crossed_.end()) {
                crossed_.push_back(portal.to);
            }
        }
    }
}

void BeamSweep::leave_layer(const Portal& portal, const Beam& beam) {
    Beam narrowed = beam;
    for (std::size_t i = 0; i < 2; ++i) {
        narrowed.place[i] = intersection(beam.place[i] + beam.slope[i], portal.bounds[across_[i]]);
        if (!nearness_.empty()) {
            narrowed.slope[i] = intersection(
                beam.slope[i], slopes_between(box_[across_[i]], narrowed.place[i], nearness_));
        }
        if (narrowed.place[i].empty() || narrowed.slope[i].empty()) {
            return;
        }
    }
    enter(portal.to, narrowed);
}

void BeamSweep::enter(RegionId region, const Beam& beam) {
    Beam& all = beams_[region];
    if (all.slope[0].empty()) {
        entered_.push_back(region);
    }
    for (std::size_t i = 0; i < 2; ++i) {
        all.place[i] = hull(all.place[i], beam.place[i]);
        all.slope[i] = hull(all.slope[i], beam.slope[i]);
    }
}

}  // namespace footfall::visibility

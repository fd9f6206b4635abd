#pragma once

#include "sim/state/level.hpp"
#include "tools/lib/plot/svg.hpp"

namespace footfall::plot {

inline constexpr std::string_view trigger_ink = "#7c3aed";
inline constexpr std::string_view kill_ink = "#dc2626";
inline constexpr std::string_view platform_ink = "#0284c7";
inline constexpr std::string_view prop_ink = "#b45309";

/// The view from above, with +X to the right and -Z up the page.
struct MapView {
    Point origin;  ///< Where the simulation's x = 0, z = 0 is.
    double pixels_per_metre = 1;

    Point at(Vec3 place) const {
        return {origin.x + place.x * pixels_per_metre, origin.y + place.z * pixels_per_metre};
    }
};

/// Fills `frame` with a map that shows at least `region`: floors shaded by height, walls, volumes,
/// and the platforms and props as they start. What is above `region` is cut away, as in a floor
/// plan. The axes, in the level file's coordinates, take 45 pixels to the left of the frame and 20
/// below it. The picture's size is bounded, whatever the level's.
MapView draw_map(Svg& svg, const Rect& frame, const Level& level, const Box& region);

}  // namespace footfall::plot

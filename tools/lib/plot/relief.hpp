#pragma once

#include "tools/lib/plot/map.hpp"

namespace footfall::plot {

/// Draws the highest surface below `cut` at each pixel of the frame, lighter where it is higher,
/// with a dark line along walls and drops. Going by pixels bounds the picture's size.
void draw_relief(Svg& svg, const Rect& frame, const MapView& view, const Mesh& mesh, float cut);

}  // namespace footfall::plot

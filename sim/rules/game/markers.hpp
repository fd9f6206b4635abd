#pragma once

#include "sim/state/level.hpp"

namespace footfall {

/// The middle of a box's bottom, which is where a volume's marker is.
constexpr Vec3 bottom_of(const Box& box) {
    return with_height(horizontal(box.min + box.max) / 2, box.min.y);
}

/// What a game can find by name. A level that was cooked with no markers, such as the playground,
/// gets one for each volume.
std::vector<Marker> markers_of(const Level& level);

}  // namespace footfall

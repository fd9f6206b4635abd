#include "sim/rules/game/markers.hpp"

namespace footfall {

std::vector<Marker> markers_of(const Level& level) {
    std::vector<Marker> markers = level.markers;
    if (markers.empty()) {
        for (const Volume& volume : level.volumes) {
            markers.push_back({volume.name, bottom_of(bounds_of(volume.mesh))});
        }
    }
    return markers;
}

}  // namespace footfall

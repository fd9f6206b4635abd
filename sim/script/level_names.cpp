#include "sim/script/level_names.hpp"

#include <algorithm>
#include <string>

#include "sim/rules/game/markers.hpp"

namespace footfall::script {
namespace {

/// The name with the length of each run of digits put before it, so that numbers sort by value.
std::string natural_key(std::string_view name) {
    std::string key;
    while (!name.empty()) {
        const std::size_t digits = std::min(name.find_first_not_of("0123456789"), name.size());
        if (digits > 0) {
            key += {'0', static_cast<char>(digits)};
        }
        key += name.substr(0, std::max<std::size_t>(digits, 1));
        name.remove_prefix(std::max<std::size_t>(digits, 1));
    }
    return key;
}

template <class Part>
LevelNames::Index index_by_name(const std::vector<Part>& parts) {
    LevelNames::Index index;
    for (std::uint32_t i = 0; i < parts.size(); ++i) {
        if (!parts[i].name.empty()) {
            index[parts[i].name].push_back(i);
        }
    }
    return index;
}

}  // namespace

LevelNames::LevelNames(const Level& level)
    : markers{index_by_name(level.markers)},
      volumes{index_by_name(level.volumes)},
      platforms{index_by_name(level.platforms)},
      props{index_by_name(level.props)} {
    for (const Marker& marker : level.markers) {
        places.push_back({marker.name, marker.position, marker.yaw, &marker.properties});
    }
    for (const Volume& volume : level.volumes) {
        if (!markers.contains(volume.name)) {
            places.push_back({volume.name, bottom_of(bounds_of(volume.mesh))});
        }
    }
    std::ranges::stable_sort(places, {},
                             [](const Place& place) { return natural_key(place.name); });
    markers = index_by_name(places);
}

}  // namespace footfall::script

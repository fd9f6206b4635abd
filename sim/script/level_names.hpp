#pragma once

#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "sim/state/level.hpp"

namespace footfall::script {

/// Finds the parts of a level by name. The level must outlive it.
struct LevelNames {
    explicit LevelNames(const Level& level);

    struct Place {
        std::string_view name;
        Vec3 position;
        float yaw = 0;
        const Table* properties = nullptr;
    };

    using Index = std::map<std::string_view, std::vector<std::uint32_t>>;

    /// The level's markers, and any volumes that have none, with "lap2" before "lap10".
    std::vector<Place> places;
    Index markers;  ///< Into `places`.
    Index volumes;
    Index platforms;
    Index props;
};

}  // namespace footfall::script

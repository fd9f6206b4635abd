#pragma once

// How much of a level's floor a search has been to. It is only a figure: no finding depends on it.

#include <span>
#include <vector>

#include "tools/lib/explore/archive.hpp"

namespace footfall::explore {

/// A point that stands for a piece of floor.
struct Patch {
    Vec3 position;
    float area = 0;
};

/// About one for each square metre of the navmesh that is reached from these places.
Result<std::vector<Patch>> navmesh_patches(const Scene& scene, std::span<const Vec3> spawns,
                                           std::size_t threads);

/// Those that are in no cell, and have none within a cell's side with nothing between.
std::vector<Patch> missed_patches(std::span<const Patch> patches, const Archive& archive,
                                  std::size_t threads);

double area_of(std::span<const Patch> patches);

}  // namespace footfall::explore

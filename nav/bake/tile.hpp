#pragma once

#include <recastnavigation/Recast.h>

#include <memory>
#include <span>

#include "nav/bake/layout.hpp"
#include "nav/tiles.hpp"
#include "sim/collision/volumes.hpp"

namespace footfall::nav {

/// What all tiles are made from.
struct TileSource {
    const LevelTree& tree;
    CapsuleTuning capsule;
    std::vector<VolumeShape> kill_volumes;
    Layout layout;
    std::array<double, 3> file_origin{};  ///< See `Level::origin`.
};

/// One tile as Recast makes it.
struct BakedTile {
    TilePlan plan;
    rcPolyMesh polygons;
    std::unique_ptr<rcPolyMeshDetail, void (*)(rcPolyMeshDetail*)> heights{rcAllocPolyMeshDetail(),
                                                                           rcFreePolyMeshDetail};
    std::vector<Link> links;  ///< That start in it.
};

/// Null if a player can stand nowhere in it.
Result<std::unique_ptr<BakedTile>> bake_tile(const TileSource& source, const TilePlan& plan);

/// Joins the tiles. A link's id in Detour is its place among all of theirs.
Result<std::unique_ptr<Tiles>> join_tiles(const TileSource& source,
                                          std::span<const std::unique_ptr<BakedTile>> baked);

/// Of polygons and links together. Detour has 22 bits to number the tiles and what is in one.
std::size_t room_in_a_tile(std::size_t tiles);

}  // namespace footfall::nav

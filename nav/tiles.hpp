#pragma once

// Detour's mesh, and what this layer's files share in using it.

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshQuery.h>

#include <optional>
#include <vector>

#include "nav/link.hpp"

namespace footfall::nav {

inline const float* xyz(const Vec3& point) {
    return &point.x;
}

inline float* xyz(Vec3& point) {
    return &point.x;
}

inline Vec3 point_at(const float* coordinates) {
    return {coordinates[0], coordinates[1], coordinates[2]};
}

/// Half the size of the box in which the mesh is looked for under a player's feet.
inline constexpr Vec3 standing_reach{1, 1, 1};

/// Debian's Detour has no virtual filter, so all that a search must know is in a polygon's flags.
/// The top four give a link's kind. The other 12 are a tag, with 6 of them set: a filter that
/// includes only the 6 that one tag lacks passes every polygon but those with that same tag.
inline constexpr std::uint16_t tag_bits = 0x0fff;
inline constexpr std::uint16_t link_bits = 0xf000;
std::uint16_t tag_of(std::size_t serial);

constexpr std::uint16_t flag_of(LinkKind kind) {
    return static_cast<std::uint16_t>(0x1000U << static_cast<unsigned>(kind));
}

/// Detour's area, which has a cost. The ground's is 0.
constexpr std::uint8_t area_of(LinkKind kind) {
    return static_cast<std::uint8_t>(static_cast<unsigned>(kind) + 1);
}

struct Tiles {
    dtNavMesh mesh;
    std::vector<PolygonId> first_polygons;  ///< Of each tile.
    bool covers_level = true;

    /// For a polygon of the ground.
    PolygonId id_of(dtPolyRef polygon) const {
        return first_polygons[mesh.decodePolyIdTile(polygon)] + mesh.decodePolyIdPoly(polygon);
    }
};

/// A point on the mesh.
struct Spot {
    dtPolyRef polygon = 0;
    Vec3 position;
};

/// Detour's query, which keeps working space, and so serves one thread at a time.
struct Search {
    /// A search for a path gives up after this many polygons.
    Search(const Tiles& searched, int max_nodes);

    std::optional<Spot> nearest(Vec3 point, Vec3 reach) const;

    /// The share of the straight way, seen from above, that stays on the mesh.
    float clear_share(const Spot& from, Vec3 to) const;

    const Tiles& tiles;
    dtNavMeshQuery query;
    dtQueryFilter ground;  ///< It passes no link.
};

}  // namespace footfall::nav

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "sim/math/vec.hpp"

namespace footfall::nav {

/// An index into `NavMesh::polygons`.
using PolygonId = std::uint32_t;

enum class LinkKind : std::uint8_t { drop, jump, mantle, ladder };

inline constexpr auto link_kind_names =
    std::to_array<std::string_view>({"drop", "jump", "mantle", "ladder"});

/// A one-way move between two polygons, which a `Traversal` has played in the simulation.
struct Link {
    LinkKind kind = LinkKind::drop;
    Vec3 from;
    Vec3 to;
    PolygonId from_polygon = 0;
    PolygonId to_polygon = 0;
    std::optional<float> run_up;  ///< Metres from `from` to where it jumps, if it does.
    float seconds = 0;            ///< That it took.
};

}  // namespace footfall::nav

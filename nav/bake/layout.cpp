#include "nav/bake/layout.hpp"

#include <algorithm>

#include "nav/navmesh.hpp"
#include "sim/math/angle.hpp"

namespace footfall::nav {
namespace {

constexpr int radii_a_tile = 96;
/// A thinner capsule gets the tiles and the cells of one with this radius.
constexpr float least_radius = 0.2F;
/// Up to this many tiles, all have the finest cells.
constexpr std::size_t small_level_tiles = 64;
/// The most cells that the tiles with walls have together, unless theirs are the coarsest.
constexpr std::size_t cell_budget = 24'000'000;

/// The median, so that a stray spawn point does not draw the mesh away from the rest.
float middle_of(std::span<const Spawn> spawns, float Vec3::* axis, const Box& bounds) {
    std::vector<float> places;
    for (const Spawn& spawn : spawns) {
        places.push_back(spawn.position.*axis);
    }
    std::ranges::sort(places);
    return places.empty() ? (bounds.min.*axis + bounds.max.*axis) / 2 : places[places.size() / 2];
}

int cells_a_radius(std::size_t tiles) {
    int cells = 3;
    while (cells > 1 && tiles * cells * cells * radii_a_tile * radii_a_tile > cell_budget) {
        --cells;
    }
    return cells;
}

}  // namespace

bool is_floor(const Mesh& mesh, std::uint32_t triangle, const CapsuleTuning& capsule) {
    const auto [a, b, c] = mesh.triangles[triangle];
    const Vec3 normal =
        normalized(cross(mesh.vertices[b] - mesh.vertices[a], mesh.vertices[c] - mesh.vertices[a]));
    return std::fabs(normal.y) >= sin_cos(capsule.slope_limit).cos - 1e-5F;
}

Layout lay_out(const LevelTree& tree, std::span<const Spawn> spawns, const CapsuleTuning& capsule) {
    Layout layout{.tile_size = radii_a_tile * std::max(capsule.radius, least_radius)};
    if (tree.mesh().triangles.empty()) {
        return layout;
    }
    const Box bounds = grown(tree.bounds(), 0.01F);
    const float size = layout.tile_size;
    int columns = static_cast<int>((bounds.max.x - bounds.min.x) / size) + 1;
    int rows = static_cast<int>((bounds.max.z - bounds.min.z) / size) + 1;
    while (columns * rows > max_tiles) {
        --(columns > rows ? columns : rows);
        layout.covers_level = false;
    }
    const auto start = [&](float Vec3::* axis, int count) {
        const float extent = size * static_cast<float>(count);
        return std::max(bounds.min.*axis, std::min(middle_of(spawns, axis, bounds) - extent / 2,
                                                   bounds.max.*axis - extent));
    };
    layout.origin = {start(&Vec3::x, columns), bounds.min.y, start(&Vec3::z, rows)};

    std::vector<std::size_t> walled;
    std::vector<std::uint32_t> triangles;
    for (int i = 0; i < columns * rows; ++i) {
        const TilePlan tile{i % columns, i / columns, radii_a_tile};
        const Vec3 low =
            layout.origin + Vec3{static_cast<float>(tile.x), 0, static_cast<float>(tile.z)} * size;
        tree.gather({low, {low.x + size, bounds.max.y, low.z + size}}, triangles);
        const auto floors = std::ranges::count_if(
            triangles, [&](std::uint32_t one) { return is_floor(tree.mesh(), one, capsule); });
        if (floors > 0) {
            if (floors < std::ssize(triangles)) {
                walled.push_back(layout.tiles.size());
            }
            layout.tiles.push_back(tile);
        }
    }
    const bool is_small = layout.tiles.size() <= small_level_tiles;
    for (std::size_t i = 0; i < layout.tiles.size(); ++i) {
        if (is_small || std::ranges::binary_search(walled, i)) {
            layout.tiles[i].cells *= cells_a_radius(walled.size());
        }
    }
    return layout;
}

}  // namespace footfall::nav

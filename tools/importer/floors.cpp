#include "tools/importer/floors.hpp"

#include <tuple>

#include "sim/math/angle.hpp"
#include "tools/importer/raster.hpp"

namespace footfall::importer {
namespace {

/// The grid is made coarser to stay within about these, whatever the level's size.
constexpr double survey_points = 120'000;
constexpr double survey_rows = 20'000'000;
/// A query at a point tests each triangle whose box holds it, and a diagonal wall's box is huge.
constexpr double survey_boxes = 10'000'000;

struct Grid {
    Place corner;
    double cell = 1;
    float lowest = 0;

    bool covers(const std::array<Place, 3>& corners) const {
        return std::max({corners[0].y, corners[1].y, corners[2].y}) > lowest;
    }
};

/// Where a vertical line of the grid meets the level. Surfaces that coincide make one layer.
struct Layer {
    int row = 0;
    int column = 0;
    float height = 0;
    bool walkable = false;
    bool faces_up = false;
    bool faces_down = false;

    std::pair<int, int> line() const { return {row, column}; }
};

/// What the windings above and below a floor say about it. Exports mix windings, so this only
/// weighs floors against one another and rules none out.
enum class Cover : std::uint8_t {
    sky,
    ceiling,
    back_of_a_surface,  ///< Inside something with no bottom, or under a one-sided floor.
    solid,
};

/// A walkable layer with headroom.
struct Tile {
    std::pair<int, int> line;
    Vec3 position;
    Cover cover = Cover::sky;
    int links = 0;
    std::size_t floor = 0;  ///< Leads, through others, to the tile that stands for its floor.
};

std::array<Place, 3> corners_of(const Mesh& mesh, const std::array<std::uint32_t, 3>& triangle) {
    return {widened(mesh.vertices[triangle[0]]), widened(mesh.vertices[triangle[1]]),
            widened(mesh.vertices[triangle[2]])};
}

Grid grid_for(const LevelTree& tree, const CapsuleTuning& capsule, float lowest) {
    Grid grid{.lowest = lowest};
    double area = 0;
    double depth = 0;
    double box_area = 0;
    for (const auto& triangle : tree.mesh().triangles) {
        if (const auto corners = corners_of(tree.mesh(), triangle); grid.covers(corners)) {
            const auto& [a, b, c] = corners;
            area += std::abs(cross(b - a, c - a).y) / 2;
            const double box_depth = std::max({a.z, b.z, c.z}) - std::min({a.z, b.z, c.z});
            depth += box_depth;
            box_area += box_depth * (std::max({a.x, b.x, c.x}) - std::min({a.x, b.x, c.x}));
        }
    }
    grid.cell = std::max({2.0 * capsule.radius + 0.06, std::sqrt(area / survey_points),
                          depth / survey_rows, std::sqrt(box_area / survey_boxes)});
    // Odd offsets keep the lines out of the walls of a level that was built on a grid.
    grid.corner = widened(tree.bounds().min) + Place{0.5137, 0, 0.4709} * grid.cell;
    return grid;
}

/// By line, and from the top down.
std::vector<Layer> find_layers(const Mesh& mesh, const Grid& grid, const CapsuleTuning& capsule) {
    constexpr int unbounded = 1 << 30;
    // Slivers that all lie along a line of the grid have next to no area, and many points.
    constexpr auto most = static_cast<std::size_t>(32 * survey_points);
    const double steepest = sin_cos(capsule.slope_limit).cos;
    std::vector<Layer> found;
    for (std::size_t i = 0; i < mesh.triangles.size() && found.size() < most; ++i) {
        std::array<Place, 3> corners = corners_of(mesh, mesh.triangles[i]);
        if (!grid.covers(corners)) {
            continue;
        }
        const Place normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
        const bool walkable = std::abs(normal.y) >= steepest * length(normal);
        for (Place& at : corners) {
            at = {(at.x - grid.corner.x) / grid.cell, at.y, (at.z - grid.corner.z) / grid.cell};
        }
        for_each_grid_point(corners, unbounded, unbounded, [&](int column, int row, float height) {
            found.push_back({row, column, height, walkable, normal.y > 0, normal.y < 0});
        });
    }
    std::ranges::sort(found, {}, [](const Layer& layer) {
        return std::tuple{layer.row, layer.column, -layer.height, layer.walkable};
    });
    std::vector<Layer> layers;
    for (const Layer& layer : found) {
        if (layers.empty() || layers.back().line() != layer.line() ||
            layers.back().height - layer.height > 0.001F) {
            layers.push_back(layer);
        }
        layers.back().faces_up |= layer.faces_up;
        layers.back().faces_down |= layer.faces_down;
    }
    return layers;
}

/// For each layer of one line. Going down, a surface that faces up leads into something.
std::vector<Cover> covers_of(std::span<const Layer> line) {
    std::vector<int> depth{0};
    for (const Layer& layer : line) {
        depth.push_back(depth.back() + (layer.faces_up ? 1 : 0) - (layer.faces_down ? 1 : 0));
    }
    std::vector<Cover> covers(line.size(), Cover::sky);
    int least_below = depth.back();
    for (std::size_t i = line.size() - 1; i > 0; --i) {
        const bool behind = depth[i] > 0 && line[i - 1].faces_up;
        const bool closed = least_below < depth[i] || line[i].faces_down;
        covers[i] = !behind ? Cover::ceiling : closed ? Cover::solid : Cover::back_of_a_surface;
        least_below = std::min(least_below, depth[i]);
    }
    return covers;
}

std::vector<Tile> find_tiles(std::span<const Layer> layers, const Grid& grid,
                             const CapsuleTuning& capsule, std::span<const Box> deadly) {
    std::vector<Tile> tiles;
    while (!layers.empty()) {
        const auto key = layers.front().line();
        const std::span line{layers.begin(), std::ranges::find_if(layers, [&](const Layer& layer) {
                                 return layer.line() != key;
                             })};
        layers = layers.subspan(line.size());
        const std::vector<Cover> covers = covers_of(line);
        for (std::size_t i = 0; i < line.size(); ++i) {
            const Vec3 position = narrowed({grid.corner.x + key.second * grid.cell, line[i].height,
                                            grid.corner.z + key.first * grid.cell});
            const Box body = bounds_of(Capsule{position, capsule.radius, capsule.height});
            if (line[i].walkable && (i == 0 || line[i - 1].height > body.max.y) &&
                std::ranges::none_of(deadly, [&](const Box& box) { return overlaps(box, body); })) {
                tiles.push_back({key, position, covers[i], 0, tiles.size()});
            }
        }
    }
    return tiles;
}

std::size_t floor_of(std::vector<Tile>& tiles, std::size_t tile) {
    while (tiles[tile].floor != tile) {
        tile = tiles[tile].floor = tiles[tiles[tile].floor].floor;
    }
    return tile;
}

/// Joins neighbours that a player can walk between.
void link_tiles(std::vector<Tile>& tiles, const LevelTree& tree, const Grid& grid,
                const CapsuleTuning& capsule) {
    const auto cell = static_cast<float>(grid.cell);
    const SinCos slope = sin_cos(std::min(capsule.slope_limit, 70.0F));
    const float climb = cell * slope.sin / slope.cos;
    const float greatest_rise = std::max(climb, capsule.step_height + 0.6F * climb);
    const Vec3 lift = upward(capsule.step_height + 0.05F * cell);
    for (std::size_t index = 0; index < tiles.size(); ++index) {
        Tile& tile = tiles[index];
        const auto [row, column] = tile.line;
        for (const auto& line : {std::pair{row, column + 1}, {row + 1, column}}) {
            const auto at_or_below = [&](float height) {
                return std::ranges::lower_bound(
                    tiles, std::pair{line, -height}, {},
                    [](const Tile& one) { return std::pair{one.line, -one.position.y}; });
            };
            for (Tile& other : std::span{at_or_below(tile.position.y + greatest_rise),
                                         at_or_below(tile.position.y - greatest_rise)}) {
                if (!tree.raycast(tile.position + lift, other.position + lift)) {
                    ++tile.links;
                    ++other.links;
                    tiles[floor_of(tiles, other.floor)].floor = floor_of(tiles, index);
                }
            }
        }
    }
    for (std::size_t index = 0; index < tiles.size(); ++index) {
        tiles[index].floor = floor_of(tiles, index);
    }
}

/// How much a tile counts toward its floor's being one that the level is played on.
double worth_of(std::span<const Tile> tiles, std::size_t index) {
    constexpr double of_a_roof = 0.02;
    constexpr double of_a_block = 0.25;
    const Tile& tile = tiles[index];
    if (tile.cover != Cover::sky) {
        return tile.cover == Cover::ceiling ? 1 : tile.cover == Cover::solid ? 0.001 : 0.1;
    }
    double worth = 1;
    for (std::size_t i = index + 1; i < tiles.size() && tiles[i].line == tile.line; ++i) {
        if (tiles[i].floor != tile.floor) {
            worth = std::min(worth, tiles[i].cover == Cover::solid ? of_a_block : of_a_roof);
        }
    }
    return worth;
}

}  // namespace

std::vector<FloorPoint> survey_floors(const LevelTree& tree, const CapsuleTuning& capsule,
                                      std::span<const Box> deadly, float lowest) {
    const Grid grid = grid_for(tree, capsule, lowest);
    std::vector<Tile> tiles =
        find_tiles(find_layers(tree.mesh(), grid, capsule), grid, capsule, deadly);
    if (tiles.empty()) {
        return {};
    }
    link_tiles(tiles, tree, grid, capsule);

    struct Floor {
        double worth = 0;
        double tiles = 0;
    };
    std::vector<Floor> floors(tiles.size());
    for (std::size_t index = 0; index < tiles.size(); ++index) {
        floors[tiles[index].floor].worth += worth_of(tiles, index);
        floors[tiles[index].floor].tiles += 1;
    }
    const Floor best = std::ranges::max(floors, {}, &Floor::worth);
    std::vector<FloorPoint> points;
    for (const Tile& tile : tiles) {
        const Floor& floor = floors[tile.floor];
        if (floor.worth >= best.worth / 3 &&
            floor.worth / floor.tiles >= 0.7 * best.worth / best.tiles) {
            points.push_back({tile.position, tile.links >= 4});
        }
    }
    return points;
}

}  // namespace footfall::importer

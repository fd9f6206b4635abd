#include "tools/importer/spawns/tiles.hpp"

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
/// The steps of a walk from every tile to the next, and the triangles that all of them test.
constexpr double survey_strides = 3'000'000;
constexpr double survey_stride_boxes = 100'000'000;

struct Grid {
    Place corner;
    double cell = 1;
    float lowest = 0;
    int columns = 0;
    int rows = 0;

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

    GridLine line() const { return {row, column}; }
};

std::array<Place, 3> corners_of(const Mesh& mesh, const std::array<std::uint32_t, 3>& triangle) {
    return {widened(mesh.vertices[triangle[0]]), widened(mesh.vertices[triangle[1]]),
            widened(mesh.vertices[triangle[2]])};
}

Grid grid_for(const LevelTree& tree, const CapsuleTuning& capsule, const SurveyArea& part) {
    Grid grid{.lowest = part.lowest};
    const Place low = widened(part.window.min);
    const Place high = widened(part.window.max);
    double area = 0;
    double depth = 0;
    double box_area = 0;
    for (const auto& triangle : tree.mesh().triangles) {
        const auto corners = corners_of(tree.mesh(), triangle);
        const auto& [a, b, c] = corners;
        const auto extent = [&](double Place::* axis) {
            const auto [least, most] =
                std::minmax({corners[0].*axis, corners[1].*axis, corners[2].*axis});
            return std::max(std::min(most, high.*axis) - std::max(least, low.*axis), 0.0);
        };
        if (grid.covers(corners)) {
            const double box = extent(&Place::z) * extent(&Place::x);
            area += std::min(std::abs(cross(b - a, c - a).y) / 2, box);
            depth += extent(&Place::z);
            box_area += box;
        }
    }
    grid.cell = std::max({2.0 * capsule.radius + 0.06, std::sqrt(area / survey_points),
                          depth / survey_rows, std::sqrt(box_area / survey_boxes)});
    if (part.stride) {
        grid.cell = std::max({grid.cell, area / (*part.stride * survey_strides),
                              box_area / (*part.stride * survey_stride_boxes)});
    }
    // Odd offsets keep the lines out of the walls of a level that was built on a grid.
    grid.corner =
        widened(highest(tree.bounds().min, part.window.min)) + Place{0.5137, 0, 0.4709} * grid.cell;
    const auto lines_in = [&](double metres) {
        return static_cast<int>(std::clamp(std::ceil(metres / grid.cell), 0.0, 0x1p30));
    };
    grid.columns = lines_in(high.x - grid.corner.x);
    grid.rows = lines_in(high.z - grid.corner.z);
    return grid;
}

/// By line, and from the top down.
std::vector<Layer> find_layers(const Mesh& mesh, const Grid& grid, const CapsuleTuning& capsule) {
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
        for_each_grid_point(
            corners, grid.columns, grid.rows, [&](int column, int row, float height) {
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
                tiles.push_back({key, position, covers[i], !line[i].faces_up, 0, tiles.size()});
            }
        }
    }
    return tiles;
}

}  // namespace

std::vector<std::span<Tile>> Survey::neighbours(GridLine offset) {
    std::vector<std::span<Tile>> found;
    found.reserve(tiles.size());
    Tile* first = tiles.data();
    Tile* last = first;
    Tile* const end = first + tiles.size();
    for (const Tile& tile : tiles) {
        const GridLine line{tile.line.first + offset.first, tile.line.second + offset.second};
        const auto pass_above = [&](Tile*& cursor, float height) {
            while (cursor != end &&
                   (cursor->line == line ? cursor->position.y > height : cursor->line < line)) {
                ++cursor;
            }
        };
        pass_above(first, tile.position.y + greatest_rise);
        pass_above(last, tile.position.y - greatest_rise);
        found.emplace_back(first, last);
    }
    return found;
}

std::size_t Survey::floor_of(std::size_t tile) {
    while (tiles[tile].floor != tile) {
        tile = tiles[tile].floor = tiles[tiles[tile].floor].floor;
    }
    return tile;
}

void Survey::settle_floors() {
    for (std::size_t index = 0; index < tiles.size(); ++index) {
        tiles[index].floor = floor_of(index);
    }
}

Survey survey_tiles(const LevelTree& tree, const CapsuleTuning& capsule,
                    std::span<const Box> deadly, const SurveyArea& area) {
    const Grid grid = grid_for(tree, capsule, area);
    const auto cell = static_cast<float>(grid.cell);
    const SinCos slope = sin_cos(std::min(capsule.slope_limit, 70.0F));
    const float climb = cell * slope.sin / slope.cos;
    return {cell, std::max(climb, capsule.step_height + 0.6F * climb),
            find_tiles(find_layers(tree.mesh(), grid, capsule), grid, capsule, deadly)};
}

}  // namespace footfall::importer

#pragma once

// The level as a grid of places with headroom, from which spawn points are chosen.

#include <span>

#include "sim/collision/level_tree.hpp"
#include "sim/state/tuning.hpp"

namespace footfall::importer {

/// What the windings above and below a floor say about it. Exports mix windings, so this only
/// weighs floors against one another and rules none out.
enum class Cover : std::uint8_t {
    sky,
    ceiling,
    back_of_a_surface,  ///< Inside something with no bottom, or under a one-sided floor.
    solid,
};

/// A row and a column of the grid.
using GridLine = std::pair<int, int>;

/// Where a vertical line of the grid meets a walkable surface with headroom.
struct Tile {
    GridLine line;
    Vec3 position;
    Cover cover = Cover::sky;
    bool is_underside = false;  ///< Its triangles all face down.
    int links = 0;              ///< In how many of the four directions its floor goes on.
    std::size_t floor = 0;      ///< Leads, through others, to the tile that stands for its floor.
};

/// A place for a spawn point.
struct FloorPoint {
    Vec3 position;
    bool inner = false;  ///< The floor goes on in all four directions.
};

inline constexpr Box everywhere{Box{}.max, Box{}.min};

/// The part of a level to survey.
struct SurveyArea {
    Box window = everywhere;    ///< Only its x and z count.
    float lowest = -HUGE_VALF;  ///< Triangles that lie wholly at or below this are passed over.
    /// If the tiles will be joined by walking, the length of a step: the grid then bounds that work
    /// too.
    std::optional<float> stride;
};

struct Survey {
    float cell = 1;           ///< Between two lines: more than a player's width.
    float greatest_rise = 0;  ///< That a walk from one line to the next could have.
    std::vector<Tile> tiles;  ///< By line, and from the top down. Each is a floor of its own.

    /// For each tile, those on the line so far from its own that are near enough to its height for
    /// a walk to lead there.
    std::vector<std::span<Tile>> neighbours(GridLine offset);
    std::size_t floor_of(std::size_t tile);
    /// Makes each tile's `floor` the one that stands for it.
    void settle_floors();
};

Survey survey_tiles(const LevelTree& tree, const CapsuleTuning& capsule,
                    std::span<const Box> deadly, const SurveyArea& area);

/// How much a tile counts toward its floor's being one that the level is played on: little for a
/// roof or the inside of something. `is_roofed` is asked of each tile of another floor below it.
double worth_of(std::span<const Tile> tiles, std::size_t index, const auto& is_roofed) {
    constexpr double of_a_roof = 0.02;
    constexpr double of_a_block = 0.25;
    const Tile& tile = tiles[index];
    if (tile.cover != Cover::sky) {
        return tile.cover == Cover::ceiling ? 1 : tile.cover == Cover::solid ? 0.001 : 0.1;
    }
    double worth = 1;
    for (std::size_t i = index + 1; i < tiles.size() && tiles[i].line == tile.line; ++i) {
        if (tiles[i].floor != tile.floor && is_roofed(tiles[i])) {
            worth = std::min(worth, tiles[i].cover == Cover::solid ? of_a_block : of_a_roof);
        }
    }
    return worth;
}

}  // namespace footfall::importer

#pragma once

#include <string>

#include "tools/importer/spawns/tiles.hpp"

namespace footfall::importer {

struct PlayedFloor {
    /// More than a player's width apart. A player can walk from each to every other.
    std::vector<FloorPoint> points;
    std::optional<std::string> doubt;  ///< A warning, if another floor may be the one meant.
};

/// The floor that the level is most likely played on: large, with things standing on it, and
/// neither a roof, a backdrop nor the inside of something. `movers` are where props and platforms
/// go.
PlayedFloor find_played_floor(const Level& level, const LevelTree& tree, const Tuning& tuning,
                              std::span<const Box> deadly, std::span<const Box> movers);

}  // namespace footfall::importer

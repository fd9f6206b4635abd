#pragma once

// What the graph of cells and exits says about a level: where it is played, and its dead ends.

#include <span>
#include <vector>

#include "tools/lib/explore/archive.hpp"

namespace footfall::explore {

/// Cells that a player can come into, and from which no way to the main area or to a death is
/// known.
struct DeadEnd {
    std::vector<CellId> cells;
    std::vector<CellId> bottom;  ///< Those that lead nowhere but to one another.
};

struct Regions {
    /// For each cell: whether it is in the main area, can be reached from there, and leads there.
    /// Where the spawn points are in parts with no way between them, this is of the largest.
    std::vector<bool> is_main;
    std::vector<bool> from_main;
    std::vector<bool> to_main;
    std::vector<DeadEnd> dead_ends;
};

/// `spawns` may hold `none`. The main area is the largest in which every cell leads to every other,
/// if that has a spawn point or is twice the size of all that leads to it, as an arena is below its
/// spawn rooms. Otherwise it is the largest that has a spawn point.
Regions find_regions(const std::vector<Cell>& cells, std::span<const CellId> spawns);

/// How many tries each of so many cells needs, with no way out found, to count as a trap.
std::uint32_t tries_to_confirm(std::size_t cells);

/// A dead end whose cells have had this many tries on average is more than the edge of what is
/// known.
inline constexpr double doubtful_tries = 8;

double mean_tries(const DeadEnd& dead_end, const std::vector<Cell>& cells);
bool is_confirmed(const DeadEnd& dead_end, const std::vector<Cell>& cells);

}  // namespace footfall::explore

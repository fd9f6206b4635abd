#pragma once

#include <string>
#include <vector>

#include "tools/lib/explore/search.hpp"

namespace footfall::explore {

enum class FindingKind : std::uint8_t { escape, trap, unreached };

inline constexpr auto finding_kind_names =
    std::to_array<std::string_view>({"escape", "trap", "unreached"});

struct Finding {
    FindingKind kind = FindingKind::escape;
    /// Of an escape or a trap, the part that is nearest to a spawn point in time.
    Vec3 position;
    /// Of a trigger or a spawn point, or else of the nearest solid object. It may be empty.
    std::string name;
    std::vector<Vec3> places;  ///< All that were merged into it.
    bool is_of_spawns = false;

    ArrivalId arrival = none;   ///< At an escape or a trap.
    std::vector<CellId> cells;  ///< A trap's bottom, in rising order.
    Vec3 way_back;              ///< For a trap: somewhere before it, that it does not lead to.
};

struct Findings {
    std::vector<Finding> list;  ///< By kind, and then the nearest to a spawn point first.
    /// Dead ends that resisted some tries, but not yet enough to count as traps.
    std::vector<Vec3> doubtful;
    /// Few cells are untried, so that "unreached" means more than "not yet reached".
    bool is_thorough = false;
};

/// The search's first starts are the level's spawn points.
Findings findings_of(const Search& search);

}  // namespace footfall::explore

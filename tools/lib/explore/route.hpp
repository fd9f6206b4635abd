#pragma once

// The input that shows a finding, made short enough to read and to watch.

#include "tools/lib/explore/findings.hpp"

namespace footfall::explore {

/// The steps begin in the tick after the start's. An escape's go on until the player is dead, and a
/// trap's until it has stood in the trap for a moment.
struct Route {
    Start start;
    Steps steps;
    bool meets_npcs = false;
};

/// As the search played it. `starts` are those of the search.
Route route_to(const Finding& finding, const Archive& archive, std::span<const Start> starts);

/// The same finding, by straight runs where they serve. It keeps its spawn point if that is near,
/// so that whatever the mend is, it lies on the way.
Route shortened(Route route, const Finding& finding, const Archive& archive);

}  // namespace footfall::explore

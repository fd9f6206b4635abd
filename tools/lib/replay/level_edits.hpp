#pragma once

#include <string>
#include <vector>

#include "sim/state/level.hpp"

namespace footfall::replay {

/// One object that was added, moved, changed or removed.
struct LevelEdit {
    std::string name;         ///< Empty if neither level has one for it.
    std::string text;         ///< `the solid "wall" was added at [0, 2, 15]`.
    std::vector<Box> places;  ///< Where it was and is.
    bool is_local = false;    ///< A spawn point or a marker is not: it may matter anywhere.
};

/// `today` is from `aligned_level`. Another order of triangles or parts is no edit.
std::vector<LevelEdit> level_edits(const Level& recorded, const Level& today);

/// Whether an edit has left a prop as it was, whatever its name and its surface.
bool is_same_prop(const PropSpec& first, const PropSpec& second);

}  // namespace footfall::replay

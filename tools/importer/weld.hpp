#pragma once

#include <span>

#include "tools/importer/model.hpp"

namespace footfall::importer {

/// The surface in floats, about `centre`. Equal vertices become one, and triangles with no area
/// are dropped. The ends of `objects` are moved to suit.
Mesh weld(const Surface& surface, Place centre, std::span<SolidObject> objects = {});

}  // namespace footfall::importer

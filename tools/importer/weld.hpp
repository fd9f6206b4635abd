#pragma once

#include "tools/importer/model.hpp"

namespace footfall::importer {

/// The surface in floats, about `centre`. Equal vertices become one, and triangles with no area
/// are dropped.
Mesh weld(const Surface& surface, Place centre);

}  // namespace footfall::importer

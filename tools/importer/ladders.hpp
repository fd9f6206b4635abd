#pragma once

#include "tools/importer/load.hpp"
#include "tools/importer/model.hpp"

namespace footfall::importer {

/// Adds the faces of each ladder among a part's triangles. `platform` is the part's id, or 0, and
/// `centre` that platform's origin.
void add_ladders(LoadedLevel& loaded, const Model& model, const Surface& part, Place centre,
                 std::uint32_t platform, const CapsuleTuning& capsule);

}  // namespace footfall::importer

#pragma once

#include "tools/commands/level/navmesh_report.hpp"
#include "tools/importer/load.hpp"

namespace footfall::commands {

/// An SVG map of the level, with its spawn points and the names of its volumes.
std::string picture_of(const importer::LoadedLevel& loaded, std::string_view title,
                       const std::optional<NavmeshReport>& navmesh);

}  // namespace footfall::commands

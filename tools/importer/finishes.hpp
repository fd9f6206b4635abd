#pragma once

// Surfaces and ladders. Their triangles stay solid and keep their order, so neither changes a match
// until a tuning asks for it. For the same reason, a fault in either only gives a warning.

#include "sim/state/tuning.hpp"
#include "tools/importer/model.hpp"

namespace footfall::importer {

/// The "ice" in a name such as "rink-surface-ice.001"; empty if it has none.
std::string_view surface_in_name(std::string_view name);

/// Numbers a surface that an object asks for, or warns and gives 0.
SurfaceId add_surface(Model& model, std::string_view surface, std::string_view object);

bool names_a_ladder(std::string_view name);

/// Gives a new ladder's number for `Finish::ladder`.
std::size_t add_ladder(Model& model, std::string_view name);

/// Marks the triangles from `first` to the last.
void finish_triangles(Surface& surface, std::size_t first, const Finish& finish);

/// For a level that must be cooked to the bytes that the first release gave it.
void drop_finishes(Model& model);

}  // namespace footfall::importer

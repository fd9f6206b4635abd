#pragma once

#include <string>
#include <vector>

#include "sim/state/declarations.hpp"
#include "sim/state/world.hpp"

namespace footfall {

/// Names what a world holds of one script's declarations and the other has no place for. A field
/// that is still at its default loses nothing.
void list_script_losses(const World& world, const Declarations& from, const Declarations& to,
                        std::vector<std::string>& losses);

}  // namespace footfall

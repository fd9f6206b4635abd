#pragma once

#include "server/host/catalogue.hpp"
#include "server/visibility/fog_of_war.hpp"
#include "tools/lib/game/options.hpp"

namespace footfall::commands {

/// Reads the game's folder, tuning and script, and loads the level that the options choose. The
/// folder's other levels are loaded when they are asked for, with that same tuning and script.
/// Loading one also builds its table in `fog`, unless that is null.
Result<std::shared_ptr<const server::Catalogue>> load_catalogue(const game::SceneOptions& options,
                                                                std::uint32_t tick_rate,
                                                                visibility::FogOfWar* fog);

}  // namespace footfall::commands

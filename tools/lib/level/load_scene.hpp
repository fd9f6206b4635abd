#pragma once

#include "tools/importer/load.hpp"

namespace footfall::importer {

/// `load_level`, then `make_scene`. Logs the import's warnings.
Result<Scene> load_scene(const LevelSource& source, const Tuning& tuning,
                         std::uint32_t tick_rate = default_tick_rate);

}  // namespace footfall::importer

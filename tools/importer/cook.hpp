#pragma once

#include "tools/importer/load.hpp"
#include "tools/importer/model.hpp"

namespace footfall::importer {

/// Makes a file's contents into exact data, in metres, with +Y up, and near the origin.
LoadedLevel cook(Model model, const LevelSource& source, const Tuning& tuning);

}  // namespace footfall::importer

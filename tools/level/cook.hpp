#pragma once

#include "tools/level/load.hpp"
#include "tools/level/model.hpp"

namespace footfall::importer {

/// Makes a file's contents into exact data, in metres, with +Y up, and near the origin.
LoadedLevel cook(Model model, const LevelSource& source, const CapsuleTuning& capsule);

}  // namespace footfall::importer

#pragma once

// What a shrunk scenario is played in. It names the team's own files where it can, because it must
// pass once they are mended, and otherwise copies of what the recording has.

#include <filesystem>
#include <vector>

#include "proto/recording/recording.hpp"
#include "tools/lib/game/options.hpp"
#include "tools/lib/scenario/stage.hpp"

namespace footfall::replay {

struct CaseSetting {
    scenario::Stage stage;
    scenario::StagePlan plan;  ///< Its paths are relative to the scenario's file.
    bool copies_level = false;
    bool copies_script = false;
};

/// The settings to try, the best first. The flags' files are used whatever they hold; files that
/// are found near the recording or the output, only if they hold what was recorded.
Result<std::vector<CaseSetting>> settings_for(const recording::Recording& recording,
                                              const std::filesystem::path& recording_file,
                                              const std::filesystem::path& output,
                                              const game::SceneOptions& options);

/// Writes the copies that the setting names, and gives their paths. A file that exists with other
/// contents is replaced only if `force` says so.
Result<std::vector<std::filesystem::path>> write_copies(const CaseSetting& setting, bool force);

}  // namespace footfall::replay

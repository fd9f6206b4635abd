#pragma once

#include "server/archive/terrain_shelf.hpp"
#include "tools/commands/test/coverage.hpp"
#include "tools/lib/replay/overrides.hpp"
#include "tools/lib/report/checked.hpp"

namespace footfall::testing {

/// What the tests of all of a game's recordings share.
struct Suite {
    replay::Overrides& game;
    archive::TerrainShelf& levels;
    Coverage& coverage;
    std::string game_flags;   ///< With which another command plays the same game.
    std::size_t threads = 1;  ///< For each recording.
    bool update = false;
};

/// Any thread may call this.
report::Checked test_recording(const std::filesystem::path& file, const Suite& suite);

}  // namespace footfall::testing

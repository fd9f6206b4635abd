#pragma once

// The scenarios that show escapes and traps.

#include "tools/commands/explore/outcome.hpp"
#include "tools/lib/game/options.hpp"
#include "tools/lib/scenario/stage.hpp"

namespace footfall::explore {

/// Of escapes, and as many of traps. Any further ones are reported without a scenario.
inline constexpr std::size_t max_scenarios = 100;

/// What the scenarios are played in.
struct Setting {
    scenario::Stage stage;
    scenario::StagePlan plan;  ///< It names the game, the level and the tuning, as seen from `out`.
    std::filesystem::path out;
};

/// Loads the game and the level. `plan` is left for `aim_at`.
Result<Setting> load_setting(const game::SceneOptions& options);
void aim_at(Setting& setting, const std::filesystem::path& out);

/// Writes a scenario for each fault, after reading it back and seeing it fail. A trap's scenario
/// searches for a way out once more, and a trap that has one is dropped from `entries`.
Result<> write_cases(std::vector<Entry>& entries, const Setting& setting, const Archive& archive,
                     std::span<const Start> starts, std::size_t threads);

}  // namespace footfall::explore

#include "tools/lib/level/load_scene.hpp"

#include "tools/lib/cli/log.hpp"

namespace footfall::importer {

Result<Scene> load_scene(const LevelSource& source, const Tuning& tuning, std::uint32_t tick_rate) {
    Result<LoadedLevel> loaded =
        check_tuning(tuning).and_then([&] { return load_level(source, tuning); });
    if (!loaded) {
        return fail(loaded.error());
    }
    for (const std::string& warning : loaded->report.warnings) {
        cli::log_warning("{}: {}", source.path.string(), warning);
    }
    return make_scene(std::move(loaded->level), tuning, tick_rate, std::move(loaded->tree));
}

}  // namespace footfall::importer

#include "tools/commands/serve/levels.hpp"

#include "tools/lib/cli/log.hpp"
#include "tools/lib/io/text.hpp"

namespace footfall::commands {
namespace {

void build_sight_table(visibility::FogOfWar& fog, const Scene& scene, const std::string& name) {
    for (const std::string& surface : fog.options().sight.see_through) {
        if (std::ranges::count(scene.level->surfaces, surface) == 0) {
            cli::log_warning("{}: --see-through {} is none of its surfaces", name,
                             io::in_quotes(surface));
        }
    }
    cli::log_info("{}: finding what can be seen from where", name);
    cli::log_info("{}: its sight table has cells of {:.1f} m", name,
                  fog.table_for(scene)->cell_size());
}

}  // namespace

Result<std::shared_ptr<const server::Catalogue>> load_catalogue(const game::SceneOptions& options,
                                                                std::uint32_t tick_rate,
                                                                visibility::FogOfWar* fog) {
    const Result<game::Folder> folder = game::open_folder(options.game);
    const Result<game::NamedScene> usual =
        folder.and_then([&](const game::Folder&) { return game::load_scene(options, tick_rate); });
    if (!usual) {
        return fail(usual.error());
    }
    // Not from its file again, which may be a pipe.
    const Tuning tuning = with_script(usual->scene, {}).value().tuning;
    std::vector<server::Catalogue::Level> levels{
        {server::level_name_of(usual->level_name), usual->level_name,
         [scene = usual->scene] { return Result<Scene>{scene}; }}};
    for (const std::filesystem::path& file : folder->levels) {
        const auto load = [options, file, tuning, tick_rate, script = usual->scene.script] {
            return game::import_scene(options, file, tuning, tick_rate)
                .and_then([&](Scene&& scene) {
                    return script ? with_script(scene, script->files)
                                  : Result<Scene>{std::move(scene)};
                });
        };
        if (file.stem() != levels.front().name) {
            levels.push_back({file.stem().string(), file.filename().string(), load});
        }
    }
    for (server::Catalogue::Level& level : levels) {
        level.load = [load = level.load, fog, name = level.file_name] {
            Result<Scene> scene = load();
            if (scene && fog != nullptr) {
                build_sight_table(*fog, *scene, name);
            }
            return scene;
        };
    }
    return server::Catalogue::open(std::move(levels));
}

}  // namespace footfall::commands

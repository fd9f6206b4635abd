#include "tools/commands/serve/levels.hpp"

namespace footfall::commands {

Result<std::shared_ptr<const server::Catalogue>> load_catalogue(const game::SceneOptions& options,
                                                                std::uint32_t tick_rate) {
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
    return server::Catalogue::open(std::move(levels));
}

}  // namespace footfall::commands

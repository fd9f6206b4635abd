#include "tools/commands/serve/levels.hpp"

#include "tools/lib/level/load_scene.hpp"

namespace footfall::commands {

Result<std::shared_ptr<const server::Catalogue>> load_catalogue(const game::SceneOptions& options,
                                                                std::uint32_t tick_rate) {
    const Result<game::Folder> folder = game::open_folder(options.game);
    const Result<Tuning> tuning = folder.and_then(
        [&](const game::Folder& opened) { return game::tuning_of(opened, options.tuning); });
    if (!tuning) {
        return fail(tuning.error());
    }
    const Result<game::NamedScene> usual = game::load_scene(options, tick_rate);
    if (!usual) {
        return fail(usual.error());
    }
    std::vector<server::Catalogue::Level> levels{
        {server::level_name_of(usual->level_name), usual->level_name,
         [scene = usual->scene] { return Result<Scene>{scene}; }}};
    for (const std::filesystem::path& file : folder->levels) {
        importer::LevelSource source = options.level.source();
        source.path = file;
        const auto load = [source, tuning = *tuning, tick_rate, script = usual->scene.script] {
            return importer::load_scene(source, tuning, tick_rate).and_then([&](Scene&& scene) {
                return script ? with_script(scene, script->files) : Result<Scene>{std::move(scene)};
            });
        };
        if (file.stem() != levels.front().name) {
            levels.push_back({file.stem().string(), file.filename().string(), load});
        }
    }
    return server::Catalogue::open(std::move(levels));
}

}  // namespace footfall::commands

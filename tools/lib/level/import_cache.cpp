#include "tools/lib/level/import_cache.hpp"

#include "tools/lib/level/load_scene.hpp"

namespace footfall::importer {

std::optional<Scene> ImportCache::find(const LevelSource& source, const Tuning& tuning) const {
    const std::scoped_lock lock{mutex_};
    const auto found = imports_.find(source.path);
    const bool holds = found != imports_.end() && imports_alike(found->second.tuning, tuning) &&
                       io::restamped(found->second.files) == found->second.files;
    return holds ? found->second.scene : std::nullopt;
}

Result<Scene> ImportCache::load(const LevelSource& source, const Tuning& tuning,
                                std::uint32_t tick_rate) {
    if (const std::optional<Scene> known = find(source, tuning)) {
        return retuned(*known, tuning, tick_rate);
    }
    const io::ReadLog log;
    Result<Scene> scene = load_scene(source, tuning, tick_rate);
    const std::scoped_lock lock{mutex_};
    imports_[source.path] = {log.files(), tuning, scene ? std::optional{*scene} : std::nullopt};
    return scene;
}

io::FileStamps ImportCache::files() const {
    const std::scoped_lock lock{mutex_};
    io::FileStamps all;
    for (const auto& [path, entry] : imports_) {
        all.insert(entry.files.begin(), entry.files.end());
    }
    return all;
}

}  // namespace footfall::importer

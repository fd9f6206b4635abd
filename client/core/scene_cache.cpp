#include "client/core/scene_cache.hpp"

#include "proto/scene/codec.hpp"

namespace footfall::client {

void SceneCache::add(const Scene& scene) {
    add(scene, codec::hash_bytes(codec::encode_level(*scene.level)));
}

void SceneCache::add(const Scene& scene, std::uint64_t level_hash) {
    if (find(level_hash) == nullptr) {
        // Each server sends its own script, or none.
        scenes_.emplace_back(level_hash, scene.script ? with_script(scene, {}).value() : scene);
    }
}

const Scene* SceneCache::find(std::uint64_t level_hash) const {
    for (const auto& [hash, scene] : scenes_) {
        if (hash == level_hash) {
            return &scene;
        }
    }
    return nullptr;
}

std::shared_ptr<LevelLoader> SceneCache::loader_for(std::span<const std::uint8_t> packed,
                                                    std::uint64_t level_hash) {
    std::shared_ptr<LevelLoader> loader = loaders_[level_hash].lock();
    if (!loader) {
        loader = std::make_shared<LevelLoader>(packed, level_hash);
        loaders_[level_hash] = loader;
    }
    return loader;
}

}  // namespace footfall::client

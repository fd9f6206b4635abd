#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "client/core/level_loader.hpp"

namespace footfall::client {

/// Levels that need no download. Clients on one thread may share it, and then share one copy of
/// each level.
class SceneCache {
public:
    /// For a level that the game already has.
    void add(const Scene& scene);
    void add(const Scene& scene, std::uint64_t level_hash);

    /// A scene with that level, under any tuning, or null.
    const Scene* find(std::uint64_t level_hash) const;

    /// The loader that another client has begun on that level, or else a new one.
    std::shared_ptr<LevelLoader> loader_for(std::span<const std::uint8_t> packed,
                                            std::uint64_t level_hash);

private:
    std::map<std::uint64_t, std::weak_ptr<LevelLoader>> loaders_;
    std::vector<std::pair<std::uint64_t, Scene>> scenes_;
};

}  // namespace footfall::client
